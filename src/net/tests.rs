//! Sessions on loopback, all in one thread.
