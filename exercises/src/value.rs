//! One dynamic type for every argument and result, so that the checks can generate, compare and
//! print them.

use std::fmt;

use ndarray::{Array, ArrayBase, ArrayD, Axis, Data, Dimension, ShapeBuilder};

/// An argument or a result.
#[derive(Clone, PartialEq)]
pub enum Value {
    None,
    Flag(bool),
    Whole(i64),
    Float(Float),
    Axis(Axis),
    Text(String),
    Array(Box<ArrayD<Value>>),
    Tuple(Vec<Value>),
}

/// A float that equals any other within a millionth. Here NaN equals NaN.
#[derive(Clone)]
pub struct Float(f64);

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        approx::abs_diff_eq!(self.0, other.0, epsilon = 1e-6) || self.0.is_nan() && other.0.is_nan()
    }
}

impl Value {
    /// An array of `items`, row by row.
    pub(crate) fn array(shape: &[usize], items: Vec<Value>) -> Value {
        Value::Array(Box::new(ArrayD::from_shape_vec(shape, items).expect("an item for each cell")))
    }

    pub(crate) fn shape(&self) -> Option<&[usize]> {
        if let Value::Array(array) = self { Some(array.shape()) } else { None }
    }

    /// An array's shape, whether it is column-major, and its elements in memory order.
    fn memory(&self) -> (&[usize], bool, &[Value]) {
        let Value::Array(array) = self else { panic!("{self} is no array") };
        let items = array.as_slice_memory_order().expect("an array with no gaps");
        (array.shape(), !array.is_standard_layout(), items)
    }

    /// Says where two arrays differ.
    pub(crate) fn difference_from(&self, expected: &Value) -> Option<String> {
        let (Value::Array(got), Value::Array(expected)) = (self, expected) else { return None };
        if got.shape() != expected.shape() {
            return Some("The shapes differ.".to_owned());
        }
        let (index, _) = got.indexed_iter().find(|(index, value)| **value != expected[index])?;
        Some(format!("The first difference is at {:?}.", index.slice()))
    }

    /// The value as Python would write it, for the check of the tasks' NumPy.
    pub(crate) fn to_python(&self) -> String {
        match self {
            Value::Flag(flag) => if *flag { "True" } else { "False" }.to_owned(),
            Value::Float(Float(number)) => format!("float('{number:?}')"),
            Value::Axis(axis) => axis.index().to_string(),
            Value::Array(array) => {
                let items: Vec<String> = array.iter().map(Value::to_python).collect();
                format!("np.array([{}]).reshape({:?})", items.join(","), array.shape())
            }
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Value::None => "None".to_owned(),
            Value::Flag(flag) => flag.to_string(),
            Value::Whole(number) => number.to_string(),
            Value::Float(Float(number)) => format!("{:?}", (number * 1e6).round() / 1e6),
            Value::Axis(axis) => format!("{axis:?}"),
            Value::Text(text) => format!("{text:?}"),
            Value::Array(array) => {
                let width = array.iter().map(|value| value.to_string().len()).max().unwrap_or(0);
                return write!(out, "{array:>width$}");
            }
            Value::Tuple(parts) => {
                let parts: Vec<String> = parts.iter().map(Value::to_string).collect();
                format!("({})", parts.join(", "))
            }
        };
        out.pad(&text)
    }
}

/// A type that a task may take or give.
pub trait ToValue {
    fn to_value(&self) -> Value;
}

/// A type that a generated input may have.
pub trait FromValue {
    fn from_value(value: &Value) -> Self;
}

/// Implements the conversions of each type to and from [`Value`].
macro_rules! convert {
    ($($($type:ty),+: |$own:ident| $value:expr, $pattern:pat => $back:expr;)+) => {$($(
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                let $own = self;
                $value
            }
        }

        impl FromValue for $type {
            fn from_value(value: &Value) -> Self {
                let $pattern = value else { panic!("{value} is no {}", stringify!($type)) };
                $back
            }
        }
    )+)+};
}

convert! {
    bool: |flag| Value::Flag(*flag), Value::Flag(flag) => *flag;
    u8, u32, usize, i32, isize: |n| Value::Whole(*n as i64), Value::Whole(n) => *n as Self;
    f64: |number| Value::Float(Float(*number)), Value::Float(Float(number)) => *number;
    Axis: |axis| Value::Axis(*axis), Value::Axis(axis) => *axis;
    String: |text| Value::Text(text.clone()), Value::Text(text) => text.clone();
}

impl ToValue for str {
    fn to_value(&self) -> Value {
        Value::Text(self.to_owned())
    }
}

impl<S: Data<Elem: ToValue>, D: Dimension> ToValue for ArrayBase<S, D> {
    fn to_value(&self) -> Value {
        Value::array(self.shape(), self.iter().map(ToValue::to_value).collect())
    }
}

impl<T: FromValue, D: Dimension> FromValue for Array<T, D> {
    fn from_value(value: &Value) -> Self {
        let (sides, by_columns, items) = value.memory();
        let mut shape = D::zeros(sides.len());
        shape.slice_mut().copy_from_slice(sides);
        let items = items.iter().map(T::from_value).collect();
        Array::from_shape_vec(shape.set_f(by_columns), items).expect("an item for each cell")
    }
}

impl<A: ToValue, B: ToValue> ToValue for (A, B) {
    fn to_value(&self) -> Value {
        Value::Tuple(vec![self.0.to_value(), self.1.to_value()])
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}
