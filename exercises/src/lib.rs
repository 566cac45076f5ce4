//! [`check!`], which the tests of every task are written in.

mod value;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use value::{ToValue, Value};

/// `check!(call, expected)` is one test. If the call gives something else, or panics, it shows the
/// arguments and both results, and ends the program.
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
        $crate::run_test(
            &[$($crate::ToValue::to_value(&$argument)),*],
            $crate::ToValue::to_value(&$expected),
            || $crate::ToValue::to_value(&$result),
        )
    };
}

/// What [`check!`] expands to.
#[track_caller]
pub fn run_test(arguments: &[Value], expected: Value, call: impl FnOnce() -> Value) {
    let line = std::panic::Location::caller().line();
    let result = catch_unwind(AssertUnwindSafe(call));
    if result.as_ref().is_ok_and(|got| *got == expected) {
        println!("The test on line {line} passes.");
        return;
    }

    println!("\nThe test on line {line} fails.\n");
    for argument in arguments {
        show("given", argument);
    }
    println!();
    show("expected", &expected);
    match result {
        Ok(got) => {
            show("got", &got);
            if let Some(difference) = got.difference_from(&expected) {
                println!("\n{difference}");
            }
        }
        Err(_) => println!("{:<10}a panic, whose message is above", "got"),
    }
    std::process::exit(1);
}

/// Prints a value to the right of its label.
fn show(label: &str, value: &Value) {
    let indented = value.to_string().replace('\n', &format!("\n{:10}", ""));
    match value {
        Value::Array(array) => println!("{label:<10}{indented}   shape {:?}", array.shape()),
        _ => println!("{label:<10}{indented}"),
    }
}
