//! The identifiers of a description: the statement's names, and customary ones for the other fields.

use std::collections::BTreeMap;

use super::Naming;
use crate::guess::layout::{Count, Field, FieldId, Layout};

pub(in crate::guess) fn identifiers(layout: &Layout, naming: &Naming) -> BTreeMap<FieldId, String> {
    let mut given: BTreeMap<FieldId, String> = BTreeMap::new();
    let (named, unnamed): (Vec<_>, Vec<_>) = layout.fields.iter().partition(|field| naming.mention(field.id).is_some());
    for field in named.into_iter().chain(unnamed) {
        let own = naming.mention(field.id).map(|mention| mention.name.spelled()).filter(|name| !name.is_empty());
        let wishes =
            own.map_or_else(|| customary(layout, field).split(' ').map(str::to_owned).collect(), |own| vec![own]);
        let numbered = (2..).map(|number| format!("{}{number}", wishes[0]));
        // The forms of a tagged line may share names.
        let is_free = |name: &String| {
            given.iter().all(|(id, taken)| taken != name || id.line == field.id.line && id.form != field.id.form)
        };
        let name = wishes.iter().cloned().chain(numbered).find(is_free);
        given.extend(name.map(|name| (field.id, name)));
    }
    given
}

fn customary(layout: &Layout, field: &Field) -> &'static str {
    let counts_tests = |other: &Field| {
        other.blocks.first().is_some_and(|block| !block.is_one_line && block.count == Count::Given(field.id.value()))
    };
    let is_alone = layout.beside(field.id).count() == 1;
    match (field.is_number(), field.list.is_some(), field.rows().is_some()) {
        _ if layout.fields.iter().any(counts_tests) => "T Q",
        _ if layout.is_count(field.id) && field.rows().is_some() => "k m",
        _ if layout.is_count(field.id) => "N M Q K L",
        (_, true, true) if is_alone => "G H",
        (false, true, _) => "W V",
        (false, false, _) if field.words().all(|word| word.length() == 1) => "c d",
        (false, false, _) => "S T U",
        (true, true, _) => "A B C D E",
        (true, false, true) => "a b c d e f g h x y z u v w p q",
        (true, false, false) => "N M K X Y Z P Q R",
    }
}
