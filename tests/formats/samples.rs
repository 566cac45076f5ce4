//! A glider in every text format.

use overcompute::cubes::{Format, Pattern};

use crate::points;

pub const GLIDERS: [(Format, &str); 17] = [
    (Format::Grid, ".#.\n..#\n###\n"),
    (Format::Layered, "dims=2 rule=B3/S23 cycle=0 x=0 y=0\n\n.#.\n..#\n###\n"),
    (Format::Layered, "dims=3 rule=B3/S23 cycle=0 x=0 y=0\n\nz=0\n.#.\n..#\n###\n"),
    (Format::Layered, "z=-1, w=0\n...\n...\n...\n\nz=0, w=0\n.#.\n..#\n###\n"),
    (Format::Rle, "#N Glider\n#C It moves.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"),
    (Format::Rle, "x=3,y=3\nbo$2bo$3o\n"),
    (Format::Rle, "bob$\nbbo$\nooo!\n"),
    (Format::Plaintext, "!Name: Glider\n!It moves!\n.O\n..O\nOOO\n"),
    (Format::Plaintext, ".*.\n..*\n***\n"),
    (Format::Life105, "#Life 1.05\n#D A glider\n#N\n#P 0 0\n.*\n..*\n***\n"),
    (Format::Life106, "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
    (
        Format::Rle3,
        "3D version=1 size=30 edge=open\n# A glider\nx=3 y=3 z=1 rule=3D2,3/3\nbo$2bo$3o!\n",
    ),
    (Format::Plaintext, ".x.\n..x\nxxx\n"),
    (Format::Life105, "#P 0 0\n.*\n..*\n***\n"),
    (Format::Grid, "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n"),
    (Format::Grid, "0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0\n"),
    (Format::Macrocell, "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"),
];

pub fn glider() -> Pattern {
    points([[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]])
}

/// The glider at 0 on each further axis.
pub fn glider_in(dims: usize) -> Pattern {
    let lifted = crate::common::oracle::lift(&glider().points().collect(), dims);
    Pattern::from_points(dims, lifted).unwrap()
}
