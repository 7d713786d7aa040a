//! The names that `\p{...}` takes.

/// Unicode's general categories: the short name, then a long one.
const CATEGORIES: &str = "C=Other Cc=Control Cc=Cntrl Cf=Format Cn=Unassigned Co=PrivateUse Cs=Surrogate L=Letter \
    LC=CasedLetter Ll=LowercaseLetter Lm=ModifierLetter Lo=OtherLetter Lt=TitlecaseLetter \
    Lu=UppercaseLetter M=Mark M=CombiningMark Mc=SpacingMark Me=EnclosingMark Mn=NonspacingMark \
    N=Number Nd=DecimalNumber Nd=Digit Nl=LetterNumber No=OtherNumber P=Punctuation P=Punct \
    Pc=ConnectorPunctuation Pd=DashPunctuation Pe=ClosePunctuation Pf=FinalPunctuation \
    Pi=InitialPunctuation Po=OtherPunctuation Ps=OpenPunctuation S=Symbol Sc=CurrencySymbol \
    Sk=ModifierSymbol Sm=MathSymbol So=OtherSymbol Z=Separator Zl=LineSeparator \
    Zp=ParagraphSeparator Zs=SpaceSeparator";

/// Terraform refuses the scripts whose names have several words.
const SCRIPTS: &str = "Adlam Ahom Arabic Armenian Avestan Balinese Bamum Batak Bengali Bhaiksuki Bopomofo Brahmi \
    Braille Buginese Buhid Carian Chakma Cham Cherokee Chorasmian Common Coptic Cuneiform Cypriot \
    Cyrillic Deseret Devanagari Dogra Duployan Elbasan Elymaic Ethiopic Georgian Glagolitic Gothic \
    Grantha Greek Gujarati Gurmukhi Han Hangul Hanunoo Hatran Hebrew Hiragana Inherited Javanese \
    Kaithi Kannada Katakana Kawi Kharoshthi Khmer Khojki Khudawadi Lao Latin Lepcha Limbu Lisu \
    Lycian Lydian Mahajani Makasar Malayalam Mandaic Manichaean Marchen Medefaidrin Miao Modi \
    Mongolian Mro Multani Myanmar Nabataean Nandinagari Newa Nko Nushu Ogham Oriya Osage Osmanya \
    Palmyrene Phoenician Rejang Runic Samaritan Saurashtra Sharada Shavian Siddham Sinhala Sogdian \
    Soyombo Sundanese Syriac Tagalog Tagbanwa Takri Tamil Tangsa Tangut Telugu Thaana Thai Tibetan \
    Tifinagh Tirhuta Toto Ugaritic Vai Vithkuqi Wancho Yezidi Yi";

/// The property as the regex crate names it. Case, spaces, `_` and `-` don't count in what is written.
pub(super) fn named(written: &str) -> Option<String> {
    let name = written.replace([' ', '_', '-'], "");
    let is_meant = |known: &&str| known.eq_ignore_ascii_case(&name);
    let mut categories = CATEGORIES.split(' ').filter_map(|names| names.split_once('='));
    if let Some((short, _)) = categories.find(|(short, long)| is_meant(short) || is_meant(long)) {
        return Some(format!("gc={short}"));
    }
    let script = SCRIPTS.split(' ').find(is_meant).map(|script| format!("sc={script}"));
    script.or_else(|| ["Any", "ASCII", "Assigned"].into_iter().find(is_meant).map(String::from))
}
