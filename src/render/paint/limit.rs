//! Limits on a float, for loops over pixels. `f32::min` and `f32::max` take care over NaN, which in WebAssembly is a call.

pub trait Limit {
    fn at_most(self, limit: Self) -> Self;
    fn at_least(self, limit: Self) -> Self;
}

impl Limit for f32 {
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        if self < limit { self } else { limit }
    }

    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        if self > limit { self } else { limit }
    }
}
