mod cover;
mod duties;
mod strides;
mod threat;
