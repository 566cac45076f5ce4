//! One type for all that a task takes or gives, so that a test can compare it and print it.

use std::fmt;

use ndarray::{ArrayBase, ArrayD, Axis, Data, Dimension};

/// An argument or a result.
#[derive(PartialEq)]
pub enum Value {
    /// A whole number, a flag or a text, as Rust prints it.
    Exact(String),
    Float(Float),
    Array(ArrayD<Value>),
    Tuple(Vec<Value>),
}

/// A float that equals any other within a millionth. Here NaN equals NaN.
pub struct Float(f64);

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        approx::abs_diff_eq!(self.0, other.0, epsilon = 1e-6) || self.0.is_nan() && other.0.is_nan()
    }
}

impl Value {
    /// Says where two arrays differ.
    pub(crate) fn difference_from(&self, expected: &Value) -> Option<String> {
        let (Value::Array(got), Value::Array(expected)) = (self, expected) else { return None };
        if got.shape() != expected.shape() {
            return Some("The shapes differ.".to_owned());
        }
        let (index, _) = got.indexed_iter().find(|(index, value)| **value != expected[index])?;
        Some(format!("The first difference is at {:?}.", index.slice()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Exact(text) => out.pad(text),
            Value::Float(Float(number)) => out.pad(&format!("{:?}", (number * 1e6).round() / 1e6)),
            Value::Array(array) => {
                let width = array.iter().map(|value| value.to_string().len()).max().unwrap_or(0);
                write!(out, "{array:>width$}")
            }
            Value::Tuple(parts) => {
                let parts: Vec<String> = parts.iter().map(Value::to_string).collect();
                out.pad(&format!("({})", parts.join(", ")))
            }
        }
    }
}

/// A type that a task may take or give.
pub trait ToValue {
    fn to_value(&self) -> Value;
}

macro_rules! exact {
    ($($type:ty),*) => {$(
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                Value::Exact(format!("{self:?}"))
            }
        }
    )*};
}
exact!(bool, u8, u32, usize, i32, isize, str, String, Axis);

impl ToValue for f64 {
    fn to_value(&self) -> Value {
        Value::Float(Float(*self))
    }
}

impl<S: Data<Elem: ToValue>, D: Dimension> ToValue for ArrayBase<S, D> {
    fn to_value(&self) -> Value {
        Value::Array(self.view().into_dyn().map(ToValue::to_value))
    }
}

impl<A: ToValue, B: ToValue> ToValue for (A, B) {
    fn to_value(&self) -> Value {
        Value::Tuple(vec![self.0.to_value(), self.1.to_value()])
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Exact("None".to_owned()), T::to_value)
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}
