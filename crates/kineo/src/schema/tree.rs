//! How a row's flat fields nest in the game's value.

use std::collections::HashMap;
use std::ops::Range;

use super::{Field, Kind};

/// A path has at most this many steps. Any further dots belong to its last step.
pub(crate) const MOST_STEPS: usize = 32;

/// A part of the game's value.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Node {
    /// One field, by its index.
    Field(usize),
    /// The fields of a list's elements.
    List(Range<usize>),
    /// A struct, map or tuple.
    Branch(Branch),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Branch {
    pub(crate) members: Vec<Member>,
    /// Every field beneath it.
    pub(crate) fields: Vec<usize>,
    /// Where the keys of its members start in the names of those fields.
    pub(crate) offset: usize,
    /// How many steps lead to it.
    pub(crate) depth: u32,
    /// Some field beneath it has a dot after `offset`, so a type could divide that name in another way.
    pub(crate) has_dots: bool,
    /// The key of one of its members has a dot.
    pub(crate) has_dotted_key: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Member {
    pub(crate) key: Box<str>,
    /// See [`position_of`].
    pub(crate) position: Option<usize>,
    pub(crate) first_field: usize,
    pub(crate) node: Node,
}

/// Given a field's index and where a step starts in its name, returns the dot that ends the step, if it is not the last.
pub(crate) type NextSplit<'a> = &'a dyn Fn(usize, usize) -> Option<usize>;

impl Node {
    /// Returns the root of the tree that the fields' own paths describe.
    pub(crate) fn of(list: &[Field]) -> Node {
        Node::with_splits(list, &|field, start| list[field].splits.iter().copied().find(|&dot| dot >= start))
    }

    pub(crate) fn with_splits(list: &[Field], next_split: NextSplit<'_>) -> Node {
        match list.first() {
            Some(field) if field.is_whole => Node::leaf(list, 0),
            _ => Node::Branch(Branch::new(list, (0..list.len()).collect(), 0, 0, next_split)),
        }
    }

    fn leaf(list: &[Field], first: usize) -> Node {
        match list[first].element {
            Some(element) => Node::List(first..first + element.count),
            None => Node::Field(first),
        }
    }

    /// Returns every field beneath it.
    pub(crate) fn fields(&self) -> impl Iterator<Item = usize> {
        let (range, listed) = match self {
            Node::Field(index) => (*index..index + 1, &[][..]),
            Node::List(range) => (range.clone(), &[][..]),
            Node::Branch(branch) => (0..0, &branch.fields[..]),
        };
        range.chain(listed.iter().copied())
    }
}

impl Branch {
    /// Groups `fields` by the step that starts at `offset` in their names.
    pub(crate) fn new(
        list: &[Field],
        fields: Vec<usize>,
        offset: usize,
        depth: u32,
        next_split: NextSplit<'_>,
    ) -> Self {
        // Each member's key, its first field, and the fields beneath it if it is a branch.
        let mut groups: Vec<(&str, usize, Vec<usize>)> = Vec::new();
        let mut branches = HashMap::new();
        for &index in &fields {
            let stem = list[index].stem();
            match next_split(index, offset).filter(|_| (depth as usize) < MOST_STEPS - 1) {
                Some(dot) => {
                    let key = &stem[offset..dot];
                    let group = *branches.entry(key).or_insert(groups.len());
                    if group == groups.len() {
                        groups.push((key, index, Vec::new()));
                    }
                    groups[group].2.push(index);
                }
                None if list[index].element.is_some_and(|element| element.index > 0) => {}
                None => groups.push((&stem[offset..], index, Vec::new())),
            }
        }

        let mut members = Vec::new();
        for (key, first_field, beneath) in groups {
            let node = if beneath.is_empty() {
                Node::leaf(list, first_field)
            } else {
                Node::Branch(Branch::new(list, beneath, offset + key.len() + 1, depth + 1, next_split))
            };
            members.push(Member { key: key.into(), position: position_of(key), first_field, node });
        }
        let has_dots = fields.iter().any(|&index| list[index].stem()[offset..].contains('.'));
        let has_dotted_key = members.iter().any(|member| member.key.contains('.'));
        Branch { members, fields, offset, depth, has_dots, has_dotted_key }
    }
}

/// Returns the part of a tuple that a step stands for. The step is a number, or an axis as in `position.x`.
pub(crate) fn position_of(step: &str) -> Option<usize> {
    let axis = || Kind::Vec4.component_names().iter().position(|&name| name == step);
    step.parse().ok().or_else(axis)
}

/// Returns whether the dot at `dot` in `stem` can divide a path. It cannot if what precedes it is a field's own name.
pub(crate) fn can_split(list: &[Field], stem: &str, dot: usize) -> bool {
    let prefix = &stem[..dot];
    !list.iter().any(|other| other.stem() == prefix)
}

/// Returns the dots of `stem` from `start` on that can divide a path.
pub(crate) fn possible_splits(list: &[Field], stem: &str, start: usize) -> Vec<usize> {
    let dots = stem.match_indices('.').map(|(dot, _)| dot).filter(|&dot| dot >= start);
    dots.take(MOST_STEPS - 1).filter(|&dot| can_split(list, stem, dot)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;

    fn outline(node: &Node) -> String {
        match node {
            Node::Field(index) => index.to_string(),
            Node::List(range) => format!("{range:?}"),
            Node::Branch(branch) => {
                let members = branch.members.iter().map(|member| format!("{}:{}", member.key, outline(&member.node)));
                format!("({})", members.collect::<Vec<_>>().join(" "))
            }
        }
    }

    fn tree(fields: &str) -> String {
        let config: Config = format!("[tracks.t.fields]\n{fields}").parse().unwrap();
        outline(&config.schema().tracks()[0].fields.tree)
    }

    #[test]
    fn fields_that_share_a_step_share_a_branch_wherever_they_are_declared() {
        let fields = "'a.x'.kind = 'entity'\nb.kind = 'int'\n'a.y.z' = { kind = 'int', count = 2 }";
        assert_eq!(tree(fields), "(a:(x:0 y:(z:2..4)) b:1)");
    }

    #[test]
    fn a_name_that_starts_with_another_field_is_no_path_into_it() {
        assert_eq!(tree("a.kind = 'entity'\n'a.b'.kind = 'int'"), "(a:0 a.b:1)");
    }

    #[test]
    fn a_config_that_the_first_release_accepts_starts_with_no_paths() {
        assert_eq!(tree("'a.b'.kind = 'int'"), "(a.b:0)");
    }

    #[test]
    fn a_whole_field_is_the_root() {
        assert_eq!(tree("value = { kind = 'int', count = 3, whole = true }"), "0..3");
    }
}
