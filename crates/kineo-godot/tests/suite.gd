# What the suites share.
extends Node

const TICK = 1.0 / 60.0
# What an f32 adds to a tolerance.
const ROUNDING = 1e-4

const CRATE = preload("res://scenes/crate.tscn")
const SOLDIER = preload("res://scenes/soldier.tscn")
const CAPTAIN = preload("res://scenes/captain.tscn")
const GUN = preload("res://scenes/gun.tscn")
const SHIP = preload("res://scenes/ship.tscn")
const EYE = preload("res://scenes/eye.tscn")
const GROUND = preload("res://scenes/ground.tscn")

var logged = []
var problems = []
var checks = 0


# Calls a function in each physics frame, after the game's nodes and just before the recorder.
class LateStep:
	extends Node

	var step

	func _init(function):
		step = function
		process_physics_priority = 1000

	func _physics_process(_delta):
		step.call()


func check(is_true, what):
	checks += 1
	if not is_true:
		problems.append(what)


func same(found, expected, what = ""):
	var are_alike = typeof(found) == typeof(expected) or expected == null
	check(are_alike and found == expected, "%s: %s is not %s" % [what, found, expected])


func near(found, expected, tolerance, what = ""):
	var error
	if found is Quaternion:
		var between = found.inverse() * expected
		error = rad_to_deg(2 * atan2(Vector3(between.x, between.y, between.z).length(), abs(between.w)))
	elif found is Color:
		error = max(abs(found.r - expected.r), abs(found.g - expected.g), abs(found.b - expected.b))
	else:
		error = abs(found - expected)
		if not error is float:
			error = error[error.max_axis_index()]
	check(error <= tolerance + ROUNDING, "%s: %s is %s from %s" % [what, found, error, expected])


# Takes the next message that was logged, which must have this text in it.
func expect_logged(text):
	var message = logged.pop_front()
	check(message != null and text in message, "expected '%s' to be logged, not %s" % [text, message])


func add(node, parent = self):
	node = node.instantiate() if node is PackedScene else node
	parent.add_child(node)
	return node


func add_recorder(scenes, settings = {}, parent = self):
	return add(configured(KineoRecorder.new(), scenes, settings), parent)


func add_player(scenes, settings = {}, parent = self):
	return add(
		configured(
			KineoPlayer.new(), scenes, settings.merged({"process_callback": KineoPlayer.PROCESS_CALLBACK_MANUAL})
		),
		parent
	)


func configured(node, scenes, settings):
	node.scenes.assign(scenes)
	for key in settings:
		node.set(key, settings[key])
	return node


func ticks(count):
	for tick in count:
		await get_tree().physics_frame


# Records for some ticks, calling `each` with the tick's number before its sample. Returns the replay.
func record(recorder, count, each):
	var next = [0]
	var step = func():
		each.call(next[0])
		next[0] += 1
	var late = add(LateStep.new(step))
	while next[0] < count:
		await get_tree().physics_frame
	late.free()
	recorder.stop()
	return recorder.last(count * TICK + 1)


# Runs the command line, and returns the path of its output.
func kineo(arguments, output):
	var path = ProjectSettings.globalize_path("res://out/" + output)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var printed = []
	same(OS.execute(OS.get_environment("KINEO"), arguments + ["-o", path], printed, true), 0, str(printed))
	return path


func write(name, content):
	var path = ProjectSettings.globalize_path("res://out/" + name)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_buffer(content.to_utf8_buffer() if content is String else content)
	return path


func pack(table, schema):
	return KineoReplay.open(
		kineo(["pack", write("table.csv", table), "--schema", write("schema.toml", schema)], "packed.kineo")
	)
