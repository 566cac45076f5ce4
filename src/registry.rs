//! A macro that turns a list of modules into a public enum, so that adding one takes a single line.

/// Declares an enum with a variant for each `Variant = module` line. Each module has a `SPEC` of
/// the given type, whose `name` field is the variant's name in text. `SPEC` is a `static`, as the code
/// behind a `const` would be compiled again in each crate that uses it.
macro_rules! registry {
    (
        $(#[$doc:meta])*
        pub enum $enum:ident: $spec:ty as $noun:literal {
            $($(#[$variant_doc:meta])* $variant:ident = $module:ident,)+
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $enum {
            #[doc = concat!("Every ", $noun, ".")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name, as [`Display`](std::fmt::Display) prints it and [`str::parse`] reads it.
            pub fn name(self) -> &'static str {
                self.spec().name
            }

            pub(crate) fn spec(self) -> &'static $spec {
                match self {
                    $(Self::$variant => &$module::SPEC,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                Self::ALL.iter().copied().find(|known| known.name() == name).ok_or_else(|| {
                    let known: Vec<_> = Self::ALL.iter().map(|known| known.name()).collect();
                    let (name, known) = ($crate::error::quoted(name), known.join(", "));
                    $crate::Error::setup(format!("no {} is named {name}: there are {known}", $noun))
                })
            }
        }
    };
}

pub(crate) use registry;
