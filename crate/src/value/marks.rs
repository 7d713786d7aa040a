/// What travels with a value and spreads to whatever is computed from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Marks = Marks(0);
    pub const SENSITIVE: Marks = Marks(1);
    pub const EPHEMERAL: Marks = Marks(2);
    /// Comes from a module output or a resource attribute that is deprecated.
    pub const DEPRECATED: Marks = Marks(4);
    /// On a null that stands for its type: what the console's `type(...)` gives.
    pub const TYPE: Marks = Marks(8);
    /// A string that is a JSON number as it was spelt. It exists only while a plan is being printed.
    pub const NUMERAL: Marks = Marks(128);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, marks: Marks) -> bool {
        self.0 & marks.0 != 0
    }

    pub fn without(self, marks: Marks) -> Marks {
        Marks(self.0 & !marks.0)
    }

    pub fn only(self, marks: Marks) -> Marks {
        Marks(self.0 & marks.0)
    }
}

impl std::ops::BitOr for Marks {
    type Output = Marks;

    fn bitor(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Marks) {
        self.0 |= other.0;
    }
}
