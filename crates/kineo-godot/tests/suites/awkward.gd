extends "res://suite.gd"

const BOSS = preload("res://scenes/boss.tscn")
const LABEL = preload("res://scenes/label.tscn")
const SCENES = [BOSS, GUN, LABEL]


func record_boss(frames):
	var recorder = add_recorder(SCENES)
	expect_logged('no ghost has "./Holster/Gun/Scope"')
	var boss = add(BOSS)
	boss.position.x = 5
	boss.get_node("Animations").play("intro")
	boss.get_node("Animations").queue("hum")
	boss.get_node("Sprite").play("run")
	add(LABEL).position = Vector2(50, 60)
	var replay = await record(recorder, 30, func(_tick): frames.append(boss.get_node("Sprite").frame))
	boss.free()
	return replay


func test_a_ghost_leaves_the_camera_the_mouse_and_other_nodes_alone():
	var replay = await record_boss([])
	var rig = add(Node3D.new())
	rig.name = "Rig"
	var camera = add(Camera3D.new())
	var player = add_player(SCENES, {"spawn_path": ".."})
	player.play(replay)
	player.advance(0.1)
	camera.free()
	await ticks(2)
	var ghost = player.get_ghost(1)
	same(
		[get_viewport().get_camera_3d() == null, rig.position, ghost.get_node("Hud").visible],
		[true, Vector3.ZERO, false]
	)
	same(ghost.get_node("Bar").mouse_filter, Control.MOUSE_FILTER_IGNORE)
	near(ghost.get_node("Camera").global_position, Vector3(5, 2, 0), 0.01)

	player.keep_cameras = true
	player.play(replay)
	check(player.get_ghost(1).get_node("Camera") is Camera3D, "the camera is kept")


func test_animated_and_hidden_things_are_as_they_were():
	var frames = []
	var player = add_player(SCENES, {"speed_scale": -1})
	player.play(await record_boss(frames))
	var ghost = player.get_ghost(1)
	near(ghost.get_node("Door").position.y, 9.0, 0.01, "a finished animation")
	for tick in [29, 4, 7, 0]:
		player.seek(tick * TICK)
		await ticks(4)
		same([ghost.get_node("Sprite").animation, ghost.get_node("Sprite").frame], [&"run", frames[tick]])
	check(ghost.get_node("Door").position.y < 1, "after rewinding")
	var others = player.get_ghosts().slice(1)
	others.sort_custom(func(a, _b): return a is Label)
	near(others[0].position, Vector2(50, 60), 0.1)
	same(others[1].visible, false, "a gun in a hidden holster")


func test_a_moved_scene_is_not_shown_twice():
	var moved = PackedScene.new()
	var gun = GUN.instantiate()
	moved.pack(gun)
	gun.free()
	moved.take_over_path("res://scenes/old_gun.tscn")
	var recorder = add_recorder([SOLDIER, moved])
	add(SOLDIER)
	var player = add_player([SOLDIER])
	player.map_track("res://scenes/old_gun.tscn", GUN)
	player.play(await record(recorder, 2, func(_tick): pass))
	same(player.get_ghost(1).has_node("Head/Gun"), false)


func test_a_clip_completes_when_the_game_pauses():
	var recorder = add_recorder([CRATE])
	add(CRATE)
	await ticks(70)
	var earlier = recorder.clip(1, 5)
	get_tree().paused = true
	near((await earlier.completed).get_length(), 1.0, 2 * TICK)
	near((await recorder.clip(0.5, 5).completed).get_length(), 0.5, 2 * TICK)
	get_tree().paused = false


func test_a_recorder_that_finds_nothing_says_so():
	var recorder = add_recorder([CRATE], {}, add(Node.new()))
	add(CRATE)
	await record(recorder, 2, func(_tick): pass)
	expect_logged("nothing has been recorded")


func test_values_of_any_type_outlive_anonymising():
	var values = [{"z": 1, "a": Vector3(0.1, 2, 3), 7: [Color.RED, ^"a:b", &"c"]}, {"$#": Transform2D(1, Vector2.ONE)}]
	var recorder = add_recorder([SOLDIER, GUN])
	var soldier = add(SOLDIER)
	soldier.bag = values + [{1: &"Vector3"}, PackedStringArray(["Vector3"])]
	recorder.label(soldier, "Vector3", "user-1")
	var player = add_player([SOLDIER, GUN])
	player.play((await record(recorder, 2, func(_tick): pass)).anonymized())
	same(var_to_str(player.get_ghost(1).bag), var_to_str(values + [{1: &"Player 1"}, ["Player 1"]]))
