//! How much one request may ask for. `docs/api.md` states these.

use async_graphql::ServerError;
use async_graphql::parser::types::{ExecutableDocument, Selection};

/// Ister's apps go 9 deep, and the usual introspection query 15.
pub(super) const MAX_DEPTH: usize = 20;
pub(super) const MAX_SELECTIONS: usize = 5000;
pub(super) const MAX_DIRECTIVES: usize = 10;
/// The size of an answer depends on the data, so it is counted while the answer is made.
pub(super) const MAX_ANSWER_FIELDS: usize = 1_000_000;

/// Comes before the library's own checks, whose time doubles with each fragment that is spread twice.
pub(super) fn check_size(document: &ExecutableDocument) -> Result<(), ServerError> {
    let operations = document.operations.iter().map(|(_, operation)| &operation.node.selection_set);
    let mut open: Vec<_> = operations.collect();
    let mut selections = 0;
    while let Some(set) = open.pop() {
        selections += set.node.items.len();
        if selections > MAX_SELECTIONS {
            return Err(ServerError::new(
                format!("A request may select at most {MAX_SELECTIONS} fields."),
                None,
            ));
        }
        open.extend(set.node.items.iter().filter_map(|selection| match &selection.node {
            Selection::Field(field) => Some(&field.node.selection_set),
            Selection::InlineFragment(fragment) => Some(&fragment.node.selection_set),
            Selection::FragmentSpread(spread) => {
                Some(&document.fragments.get(&spread.node.fragment_name.node)?.node.selection_set)
            }
        }));
    }
    Ok(())
}
