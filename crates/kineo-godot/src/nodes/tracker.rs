use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use kineo::{Axis, Kind};

use super::is_in_editor;
use crate::report::Failure;
use crate::scene::Blueprint;
use crate::scene::property::ROTATION_DEGREES;

/// The group by which recorders find trackers.
pub const TRACKERS: &str = "_kineo_trackers";

const COUNT: &str = "property_count";
const PREFIX: &str = "property_";
const MOST_PROPERTIES: usize = 1024;
/// A tolerance that follows from the property's type.
const AUTOMATIC: f64 = -1.0;

/// In the order of the `KIND_` constants.
const KINDS: [(&str, Option<Kind>); 13] = [
    ("Auto", None),
    ("Bool", Some(Kind::Bool)),
    ("Int", Some(Kind::Int)),
    ("Float", Some(Kind::Float)),
    ("Angle", Some(Kind::Angle)),
    ("Text", Some(Kind::Text)),
    ("Vector2", Some(Kind::Vec2)),
    ("Vector3", Some(Kind::Vec3)),
    ("Vector4", Some(Kind::Vec4)),
    ("Quaternion", Some(Kind::Rotation)),
    ("Color", Some(Kind::Colour)),
    ("Node", Some(Kind::Entity)),
    ("Any", Some(Kind::Any)),
];
/// In the order of the inspector's list, after "Auto".
const FORWARDS: [Axis; 6] = [Axis::X, Axis::NegativeX, Axis::Y, Axis::NegativeY, Axis::Z, Axis::NegativeZ];

#[derive(Clone, Default)]
pub struct Listed {
    pub path: String,
    pub kind: Option<Kind>,
    pub tolerance: Option<f64>,
}

/// What a tracker says, or what holds for a scene without one.
pub struct Settings {
    pub properties: Vec<Listed>,
    pub signals: Vec<String>,
    pub records_skeletons: bool,
    pub records_animations: bool,
    pub forward: Option<Axis>,
    pub position_tolerance: Option<f64>,
    pub rotation_tolerance: f64,
    pub max_speed: Option<f64>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            properties: Vec::new(),
            signals: Vec::new(),
            records_skeletons: true,
            records_animations: true,
            forward: None,
            position_tolerance: None,
            rotation_tolerance: ROTATION_DEGREES,
            max_speed: None,
        }
    }
}

/// Marks its scene to be recorded, and lists what to record besides the root's transform.
///
/// Add it as a child of a scene's root, and add that scene to a `KineoRecorder`'s `scenes`. Every instance of the scene
/// is then recorded. A scene that needs only its transform, skeletons and animations can join the recorder's group
/// instead.
///
/// Each of the inspector's **Properties** has a path from the scene's root, such as `health`, `Gun:rotation` or
/// `Mesh:material_override:albedo_color`. Its kind and tolerance follow from its type unless you set them. A variable
/// without a static type is recorded exactly, and is not blended.
///
/// The settings are read from the saved scene, so changing them on one instance does nothing. They are also all that a
/// replay may set on this scene's ghosts.
#[derive(GodotClass)]
#[class(base = Node, init, tool)]
pub struct KineoTracker {
    /// The signals to record, such as `died` or `Gun:fired`. A ghost emits them again.
    #[export]
    signals: PackedStringArray,
    /// If true, the bones of each `Skeleton3D` in the scene are recorded.
    #[export]
    #[init(val = true)]
    record_skeletons: bool,
    /// If true, each `AnimationPlayer` and animated sprite is recorded, with every property that an animation keys.
    #[export]
    #[init(val = true)]
    record_animations: bool,
    /// The axis along which the unrotated scene faces, for the viewer and for other games' replays. Auto is +Z in 3D,
    /// -Z for a camera or a light, and +X in 2D. Choose -Z for a character that you turn with `look_at`.
    #[export(enum = (Auto, PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ))]
    forward: i32,
    /// The largest error in each axis of the position. -1 is 0.01 in 3D and 0.1 in 2D, and 0 is exact.
    #[export(range = (-1.0, 10.0, 0.0001, or_greater, hide_slider))]
    #[init(val = AUTOMATIC)]
    position_tolerance: f64,
    /// The largest error in the rotation and in each bone's, in degrees. 0 is exact.
    #[export(range = (0.0, 10.0, 0.01, suffix = "°"))]
    #[init(val = ROTATION_DEGREES)]
    rotation_tolerance: f64,
    /// A root that moves more units than this in a second has teleported, so its ghost jumps. With 0, playback guesses.
    /// See also `KineoRecorder.cut`.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, hide_slider))]
    max_speed: f64,
    properties: Vec<Listed>,
    base: Base<Node>,
}

#[godot_api]
impl KineoTracker {
    /// The kind follows from the property's type.
    #[constant]
    const KIND_AUTO: i64 = 0;
    /// A `bool`.
    #[constant]
    const KIND_BOOL: i64 = 1;
    /// An `int`.
    #[constant]
    const KIND_INT: i64 = 2;
    /// A `float`, which is blended.
    #[constant]
    const KIND_FLOAT: i64 = 3;
    /// A `float` in radians, which is blended the short way round. Its tolerance is in degrees.
    #[constant]
    const KIND_ANGLE: i64 = 4;
    /// A `String` or `StringName`.
    #[constant]
    const KIND_TEXT: i64 = 5;
    /// A `Vector2`, which is blended.
    #[constant]
    const KIND_VECTOR2: i64 = 6;
    /// A `Vector3`, which is blended.
    #[constant]
    const KIND_VECTOR3: i64 = 7;
    /// A `Vector4`, which is blended.
    #[constant]
    const KIND_VECTOR4: i64 = 8;
    /// A unit `Quaternion`, which is blended. Its tolerance is in degrees.
    #[constant]
    const KIND_QUATERNION: i64 = 9;
    /// A `Color`, which is blended.
    #[constant]
    const KIND_COLOR: i64 = 10;
    /// Another recorded node. A ghost gets that node's ghost.
    #[constant]
    const KIND_NODE: i64 = 11;
    /// Any value but an object. It is exact, and is not blended.
    #[constant]
    const KIND_ANY: i64 = 12;

    /// Lists a property, for a scene that you build in code. A `tolerance` of -1 follows from the kind, and 0 is exact.
    #[func]
    fn add_property(
        &mut self,
        path: GString,
        #[opt(default = KineoTracker::KIND_AUTO)] kind: i64,
        #[opt(default = AUTOMATIC)] tolerance: f64,
    ) {
        let Some(kind) = kind_numbered(kind) else {
            Failure::new(Error::ERR_INVALID_PARAMETER, format!("{kind} is none of the KIND_ constants")).report();
            return;
        };
        self.properties.push(Listed { path: path.to_string(), kind, tolerance: given(tolerance) });
    }
}

fn kind_numbered(number: i64) -> Option<Option<Kind>> {
    KINDS.get(usize::try_from(number).ok()?).map(|&(_, kind)| kind)
}

fn given(tolerance: f64) -> Option<f64> {
    (tolerance >= 0.0).then_some(tolerance)
}

/// Splits a name such as `property_2/kind`.
fn element_of(property: &StringName) -> Option<(usize, String)> {
    let name = property.to_string();
    let (index, member) = name.strip_prefix(PREFIX)?.split_once('/')?;
    Some((index.parse().ok()?, member.into()))
}

impl Listed {
    fn get(&self, member: &str) -> Option<Variant> {
        match member {
            "path" => Some(self.path.to_variant()),
            "kind" => KINDS.iter().position(|&(_, kind)| kind == self.kind).map(|number| (number as i64).to_variant()),
            "tolerance" => Some(self.tolerance.unwrap_or(AUTOMATIC).to_variant()),
            _ => None,
        }
    }

    fn set(&mut self, member: &str, value: &Variant) -> Option<()> {
        match member {
            "path" => self.path = value.to_string(),
            "kind" => self.kind = kind_numbered(value.try_to().ok()?)?,
            "tolerance" => self.tolerance = given(value.try_to_relaxed().ok()?),
            _ => return None,
        }
        Some(())
    }
}

impl KineoTracker {
    pub fn settings(&self) -> Settings {
        let forward = usize::try_from(self.forward - 1).ok().and_then(|index| FORWARDS.get(index));
        Settings {
            properties: self.properties.clone(),
            signals: self.signals.as_slice().iter().map(GString::to_string).collect(),
            records_skeletons: self.record_skeletons,
            records_animations: self.record_animations,
            forward: forward.copied(),
            position_tolerance: given(self.position_tolerance),
            rotation_tolerance: self.rotation_tolerance,
            max_speed: (self.max_speed > 0.0).then_some(self.max_speed),
        }
    }

    fn set_listed(&mut self, property: &StringName, value: &Variant) -> Option<()> {
        if *property == COUNT {
            let count = usize::try_from(value.try_to::<i64>().ok()?).ok()?;
            self.properties.resize(count.min(MOST_PROPERTIES), Listed::default());
            self.base_mut().notify_property_list_changed();
            return Some(());
        }
        let (index, member) = element_of(property)?;
        self.properties.get_mut(index)?.set(&member, value)
    }

    /// Checks the scene as the editor has it now.
    fn problems(root: &Gd<Node>) -> Vec<String> {
        let mut scene = PackedScene::new_gd();
        scene.pack(root);
        Blueprint::of(&scene, &|_| false).map_or_else(|_| Vec::new(), |(blueprint, _)| blueprint.problems)
    }
}

#[godot_api]
impl INode for KineoTracker {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !is_in_editor() => self.base_mut().add_to_group(TRACKERS),
            NodeNotification::EDITOR_POST_SAVE => self.base_mut().update_configuration_warnings(),
            _ => {}
        }
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        if property == COUNT {
            return Some((self.properties.len() as i64).to_variant());
        }
        let (index, member) = element_of(&property)?;
        self.properties.get(index)?.get(&member)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let is_listed = self.set_listed(&property, &value).is_some();
        if is_in_editor() {
            self.base_mut().update_configuration_warnings();
        }
        is_listed
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        Listed::default().get(&element_of(&property)?.1)
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        // The inspector shows these as a list, as it does a PopupMenu's items.
        let mut list = vec![PropertyInfo {
            class_name: StringName::from(&format!("Properties,{PREFIX}")),
            usage: PropertyUsageFlags::DEFAULT | PropertyUsageFlags::ARRAY,
            ..PropertyInfo::new_export::<i64>(COUNT)
        }];
        let hint = |hint, text: &str| PropertyHintInfo { hint, hint_string: text.into() };
        let kinds = hint(PropertyHint::ENUM, &KINDS.map(|(name, _)| name).join(","));
        let tolerances = hint(PropertyHint::RANGE, "-1,10,0.0001,or_greater,hide_slider");
        for index in 0..self.properties.len() {
            let name = |member| format!("{PREFIX}{index}/{member}");
            list.push(PropertyInfo::new_export::<GString>(&name("path")));
            list.push(PropertyInfo::new_export::<i64>(&name("kind")).with_hint_info(kinds.clone()));
            list.push(PropertyInfo::new_export::<f64>(&name("tolerance")).with_hint_info(tolerances.clone()));
        }
        list
    }

    #[func(gd_self)]
    fn get_configuration_warnings(this: Gd<Self>) -> PackedStringArray {
        let warnings = match this.get_parent() {
            Some(parent) if this.get_owner().as_ref() == Some(&parent) => Self::problems(&parent),
            _ => vec!["a tracker must be a child of its scene's root; save its parent's branch as a scene".into()],
        };
        warnings.iter().map(|warning| super::sentence(warning)).collect()
    }
}
