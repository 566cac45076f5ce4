//! The checks of a task: [`check!`] runs the examples in its file, and [`judge`] runs the generated
//! inputs of `cargo exercise`.

mod dice;
mod inputs;
pub mod judge;
mod report;
pub mod turns;
mod value;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use value::{FromValue, ToValue, Value};

/// `check!(call, expected)` is one example. If the call gives something else, or panics, it shows
/// the arguments and both results, and ends the program.
///
/// When the first argument is `&mut array`, the result is that array after the call.
#[macro_export]
macro_rules! check {
    ($function:ident(&mut $array:ident $(, $argument:expr)*), $expected:expr $(,)?) => {
        $crate::check!(@run [$array $(, $argument)*], $expected, {
            $function(&mut $array $(, $argument)*);
            &$array
        })
    };
    ($function:ident($($argument:expr),* $(,)?), $expected:expr $(,)?) => {
        $crate::check!(@run [$($argument),*], $expected, $function($($argument),*))
    };
    (@run [$($argument:expr),*], $expected:expr, $result:expr) => {
        $crate::run_example(
            &[$($crate::ToValue::to_value(&$argument)),*],
            $crate::ToValue::to_value(&$expected),
            || $crate::ToValue::to_value(&$result),
        )
    };
}

/// What [`check!`] expands to.
#[track_caller]
pub fn run_example(arguments: &[Value], expected: Value, call: impl FnOnce() -> Value) {
    let got = catch_unwind(AssertUnwindSafe(call)).ok();
    let line = std::panic::Location::caller().line();
    if got.as_ref() == Some(&expected) {
        println!("The example on line {line} passes.");
        return;
    }
    println!("\nThe example on line {line} fails.\n");
    report::failure(&vec!["given"; arguments.len()], arguments, &expected, got.as_ref());
    std::process::exit(1);
}
