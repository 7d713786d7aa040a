//! Why a plan is what it is.

pub mod label;
pub mod shift;
