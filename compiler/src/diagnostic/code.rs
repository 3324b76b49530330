//! The kinds of diagnostic. A code keeps its meaning for good, and `docs/language.md` lists them all.

use super::Severity;

macro_rules! codes {
    ($($text:ident $name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($name,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$name,)*];

            /// As in `E0012`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Code::$name => stringify!($text),)*
                }
            }
        }
    };
}

codes! {
    E0001 Syntax
    E0002 Limit
    E0003 UnknownName
    E0004 DoubledName
    E0005 Type
    E0006 Arguments
    E0007 NotConstant
    E0008 OutOfRange
    E0009 Header
    E0010 Root
    E0011 ValueCycle
    E0012 ArrowCycle
    E0013 UseFailed
    E0014 UseCycle
    E0015 Keys
    E0016 Match
    E0017 OutsideEach
    E0018 Misplaced
    E0019 Step
    E0020 MissingArrow
    E0021 FailedTest
    E0022 Variant
    E0023 SharedByArms
    W0001 Unreachable
    W0002 Unused
    W0003 Clamped
    W0004 NeverEligible
    W0005 NeverWins
    W0006 FallbackNeverTaken
    W0007 NoEffect
    W0008 MoreWarnings
    A0001 FrozenCommit
    A0002 ShortMemory
    A0003 SilentTimeout
    A0004 DeadEnd
}

impl Code {
    pub fn severity(self) -> Severity {
        match &self.as_str()[..1] {
            "E" => Severity::Error,
            "W" => Severity::Warning,
            _ => Severity::Advice,
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_str())
    }
}
