//! The `[rigs]` table of a config.

use super::node::Node;
use crate::{Bone, Result, Rig};

/// The parent of a bone that has none.
const ROOT: f64 = -1.0;

pub(super) fn read_rig(node: Node<'_>) -> Result<Rig> {
    let table = node.table()?;
    table.allow_only(&["parents", "offsets", "names"])?;
    let required = |key| table.get(key).ok_or_else(|| node.key_error(format!("rig `{}` needs `{key}`", node.key)));
    let parents = required("parents")?.list()?;
    let one_for_each_bone = |list: Node<'_>| {
        let is_complete = list.list()?.len() == parents.len();
        if is_complete { Ok(()) } else { Err(list.must_be(&format!("a list of {}, as `parents` is", parents.len()))) }
    };
    one_for_each_bone(required("offsets")?)?;
    table.read("names", one_for_each_bone)?;

    let names = table.read("names", Node::list)?.unwrap_or_default();
    let mut bones = Vec::new();
    for (index, (parent, offset)) in parents.iter().zip(required("offsets")?.list()?).enumerate() {
        let parent = parent.number("indices of bones, or -1 for a root", |it| it >= ROOT && it.fract() == 0.0)?;
        let name = names.get(index).map(|name| name.text()).transpose()?;
        bones.push(Bone {
            parent: (parent != ROOT).then_some(parent as usize),
            offset: read_offset(offset)?,
            name: name.unwrap_or_default().into(),
        });
    }

    let rig = Rig { name: node.key.into(), bones };
    match rig.first_rootless_bone() {
        Some(bone) => {
            Err(parents[bone].error(format!("the parents of bone {bone} do not lead to a root, which is -1")))
        }
        None => Ok(rig),
    }
}

fn read_offset(node: Node<'_>) -> Result<[f32; 3]> {
    let wanted = "three numbers for each bone, such as [[0, 0.4, 0]]";
    let [x, y, z] = node.list().map_err(|_| node.must_be(wanted))?[..] else { return Err(node.must_be(wanted)) };
    let number = |node: Node<'_>| node.number(wanted, |number| (number as f32).is_finite()).map(|it| it as f32);
    Ok([number(x)?, number(y)?, number(z)?])
}
