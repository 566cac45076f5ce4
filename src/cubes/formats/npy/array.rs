//! Reads and writes `.npy` as a plain array of states, such as a stack of worlds or a whole run.

use ndarray::ArrayD;

use super::{MAGIC, MAX_RANK, fortran, header, values};
use crate::cubes::Automaton;
use crate::{Error, Result, text};

/// Reads the array in a `.npy` file as cells under `rule`, just as [`cubes::read`](crate::cubes::read) would.
///
/// # Errors
/// It is not a `.npy` file, or has a value that is not a state of the rule.
pub fn read(bytes: &[u8], rule: &Automaton) -> Result<ArrayD<u8>> {
    let bytes = text::unpack(bytes)?;
    let (header, data) = header::read(&bytes)?;
    let mut states = values::as_bytes(&header, data, rule.states())?.into_owned();
    if !header.has_states(rule.states()) {
        states.iter_mut().for_each(|state| *state = u8::from(*state != 0));
    }
    if header.is_fortran && !states.is_empty() {
        states = fortran::to_c_order(&states, &header.shape);
    }
    ArrayD::from_shape_vec(header.shape, states).map_err(|_| Error::limit("its sides are too long"))
}

/// Checks that an array saved under `rule` may replace the `.npy` file in `bytes`.
///
/// # Errors
/// A save would lose the file's dtype, and with it any values such as 255.
pub fn check_replaceable(bytes: &[u8], rule: &Automaton) -> Result<()> {
    header::read(&text::unpack(bytes)?)?.0.check_replaceable(rule.states())
}

/// The header of a `.npy` file for an array of this `shape`. Its dtype is `bool`, or `uint8` if
/// `rule` has more than two states. One byte for each cell must follow, in C order.
///
/// ```
/// use overcompute::cubes::{Automaton, npy};
/// let life = Automaton::default();
/// let file = [npy::header(&[1, 3], &life)?, vec![1, 0, 1]].concat();
/// assert_eq!(npy::read(&file, &life)?, overcompute::ndarray::array![[1, 0, 1]].into_dyn());
/// # Ok::<(), overcompute::Error>(())
/// ```
///
/// # Errors
/// More axes than NumPy takes.
pub fn header(shape: &[usize], rule: &Automaton) -> Result<Vec<u8>> {
    let rank = shape.len();
    if !(2..=MAX_RANK).contains(&rank) {
        return Err(Error::limit(format!("a .npy has 2 to {MAX_RANK} axes, and this has {rank}")));
    }
    let sides = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
    let item = if rule.states() > 2 { "u1" } else { "b1" };
    let header = format!("{{'descr': '|{item}', 'fortran_order': False, 'shape': ({sides}), }}");
    // Spaces and a line end bring the data to a multiple of 64 bytes.
    let before = MAGIC.len() + 4;
    let start = (before + header.len() + 1).next_multiple_of(64);
    let header = format!("{header:0$}\n", start - before - 1);
    Ok([MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat())
}
