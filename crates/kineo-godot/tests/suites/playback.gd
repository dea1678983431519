extends "res://suite.gd"

const SCENES = [CRATE, SOLDIER, CAPTAIN, GUN]
const Soldier = preload("res://scenes/soldier.gd")


func state_of(node):
	var state = {"transform": node.transform, "global": node.global_transform, "visible": node.visible}
	if node is CharacterBody3D:
		var skeleton = node.get_node("Skeleton")
		var animations = node.get_node("Animations")
		state.bones = range(3).map(skeleton.get_bone_pose_rotation)
		state.hip = skeleton.get_bone_pose_position(0)
		state.animation = animations.assigned_animation
		state.time = animations.current_animation_position
		state.metallic = node.get_node("Mesh").material_override.metallic
		state.flag = node.get_node("Flag").position
		state.head = node.get_node("%Head").quaternion
		state.colour = node.get_node("Mesh").material_override.albedo_color
		state.exact = [node.health, node.nickname, node.bag.duplicate(true)]
		state.heat = node.heat
	return state


func compare(ghost, expected, is_child, what):
	var found = state_of(ghost)
	# A child's error in the world adds its parent's, and the turn of that over its offset.
	near(found.global.origin, expected.global.origin, 0.06 if is_child else 0.01, what)
	var rotations = [found, expected].map(func(state): return state.global.basis.get_rotation_quaternion())
	near(rotations[0], rotations[1], 1.5 if is_child else 0.5, what)
	near(found.global.basis.get_scale(), expected.global.basis.get_scale(), 0.005 if is_child else 0.001, what)
	same(found.visible, expected.visible, what)
	if "bones" in expected:
		for bone in 3:
			near(found.bones[bone], expected.bones[bone], 0.5, what + " bone")
		near(found.hip, expected.hip, 0.001, what + " hip")
		same(found.animation, expected.animation, what)
		near(wrapf(found.time - expected.time, -0.25, 0.25), 0.0, 0.001, what + " time")
		near(found.flag, expected.flag, 0.01, what + " flag")
		near(found.metallic, expected.metallic, 0.01, what + " metallic")
		near(found.head, expected.head, 0.5, what + " head")
		near(found.colour, expected.colour, 0.001, what + " colour")
		near(found.heat, expected.heat, 0.25, what + " heat")
		same(found.exact, expected.exact, what)


func drop_crate(place, parent):
	var crate = CRATE.instantiate()
	crate.position = place
	crate.angular_velocity = Vector3(3, 1, 2)
	return add(crate, parent)


func move_soldier(soldier, tick):
	soldier.velocity = Vector3(3, -1, sin(tick / 9.0))
	soldier.move_and_slide()
	soldier.rotation.y = tick / 10.0
	soldier.get_node("%Head").rotation = Vector3(sin(tick / 7.0), tick / 5.0, 0)
	soldier.get_node("Mesh").material_override.albedo_color = Color(tick / 200.0, 0.5, 0)
	var skeleton = soldier.get_node("Skeleton")
	skeleton.set_bone_pose_position(0, Vector3(0, sin(tick / 4.0), 0))
	for bone in 3:
		skeleton.set_bone_pose_rotation(bone, Quaternion(Vector3(1, bone, 0).normalized(), tick / 8.0))
	soldier.heat = tick * 1.3
	soldier.health = 100 - tick / 10
	soldier.nickname = "Zoë %d" % (tick / 50)
	soldier.bag = [1, 2.0, "three", Vector2i(tick / 40, 5), {"a": {7: &"b"}}, INF]


func play_match(recorder, history):
	var world = add(Node3D.new())
	world.position = Vector3(5, 0, 0)
	add(GROUND, world)
	var soldier = add(SOLDIER, world)
	soldier.position = Vector3(-8, 1, 0)
	var nodes = [soldier, soldier.get_node("Head/Gun")]
	for index in 5:
		nodes.append(drop_crate(Vector3(index * 0.3, 1 + index * 1.2, 0), world))
	var gun = nodes[1]

	var each = func(tick):
		move_soldier(soldier, tick)
		match tick:
			20:
				nodes.append(add(CAPTAIN, world))
				nodes.append(nodes[-1].get_node("Head/Gun"))
			40:
				nodes.pop_at(2).free()
			50:
				soldier.position.z += 0.5
				recorder.cut(soldier)
			60:
				gun.reparent(nodes[3])
			80:
				gun.reparent(world)
				gun.scale = Vector3(1, 2, 3)
			90:
				gun.hide()
				soldier.get_node("Animations").play("shine")
		var states = {}
		for node in nodes:
			states[recorder.get_id(node)] = [state_of(node), node.get_parent() != world]
		history.append(states)
	var replay = await record(recorder, 130, each)
	world.free()
	return replay


func compare_tick(player, states, tick):
	same(player.get_ghosts().size(), states.size(), "ghosts at tick %d" % tick)
	for id in states:
		compare(player.get_ghost(id), states[id][0], states[id][1], "tick %d, id %d" % [tick, id])


func test_every_ghost_is_within_tolerance_at_every_tick():
	var history = []
	var recorder = add_recorder(SCENES, {"file_path": "res://out/match.kineo"})
	var window = await play_match(recorder, history)
	var player = add_player(SCENES)
	for replay in [window, KineoReplay.open("res://out/match.kineo")]:
		same(player.play(replay), OK)
		var order = range(history.size())
		for tick in order + [100, 3, 61, 59, 129, 0]:
			player.seek((tick + 1) * TICK - replay.get_start_time())
			compare_tick(player, history[tick], tick)

	# Nothing glides across the teleport, or across the end of the looping animation.
	player.seek(49.5 * TICK)
	near(player.get_ghost(1).position, history[49][1][0].global.origin, 0.01, "teleport")
	for tick in [28, 29, 30]:
		player.seek((tick + 0.5) * TICK)
		var time = player.get_ghost(1).get_node("Animations").current_animation_position
		near(wrapf(time - history[tick][1][0].time, -0.25, 0.25), TICK / 2, 0.002, "loop")


func test_at_a_lower_rate_the_sampled_ticks_are_within_tolerance():
	var history = []
	var replay = await play_match(add_recorder(SCENES, {"rate": 10}), history)
	var player = add_player(SCENES)
	player.play(replay)
	for tick in range(0, 125, 6):
		player.seek(tick * TICK)
		compare_tick(player, history[tick], tick)
	# A spawn, a despawn and a change of parent keep their own ticks.
	for tick in [19, 20, 39, 40, 79, 80]:
		player.seek(tick * TICK)
		same(player.get_ghosts().size(), history[tick].size())
		same(player.get_ghost(2).get_parent() != player, history[tick][2][1])


func test_an_inherited_scene_keeps_its_changes():
	var recorder = add_recorder(SCENES)
	add(CAPTAIN)
	var player = add_player(SCENES, {"ghost_layers": 6, "ghost_material": StandardMaterial3D.new()})
	player.ghost_material.albedo_color = Color.RED
	player.play(await record(recorder, 2, func(_tick): pass))
	var ghost = player.get_ghost(1)
	same(ghost.get_node("Blood").position, Vector3(0, 2, 0))
	same(ghost.get_node("Head").get_children().map(func(child): return child.name), [&"Hat", &"Camera"])
	same([ghost.get_node("Mesh").layers, ghost.get_node("Mesh").material_override.albedo_color], [6, Color.RED])
	same(player.get_ghost(2).get_parent(), ghost)


func test_signals_fire_again_once_with_ghosts_as_arguments():
	var recorder = add_recorder(SCENES)
	var crate = add(CRATE)
	var soldiers = []
	var each = func(tick):
		if tick == 5:
			soldiers.append(add(SOLDIER))
			soldiers[0].target = crate
		elif tick == 10:
			soldiers[0].hurt.emit(crate, 2.5, {"where": Vector3.UP, "wall": self})
			soldiers[0].queue_free()
			recorder.log_event("round_over", [crate])
	var replay = await record(recorder, 20, each)

	var player = add_player(SCENES)
	var heard = []
	var spawned = func(ghost, _id):
		if ghost is CharacterBody3D:
			same(ghost.target, player.get_ghost(1), "target")
			ghost.arrived.connect(func(): heard.append("arrived"))
			ghost.hurt.connect(
				func(by, amount, details): heard.append([by, amount, details, ghost.get_node("Blood").visible])
			)
	player.ghost_spawned.connect(spawned)
	player.event_reached.connect(func(kind, ghosts, _arguments): heard.append([kind, ghosts.size()]))
	player.finished.connect(func(): heard.append("finished"))
	player.play(replay)
	for step in 20:
		player.advance(0.025)
	var hurt = [player.get_ghost(1), 2.5, {"where": Vector3.UP, "wall": null}, true]
	same(heard, ["arrived", ["arrived", 1], hurt, ["hurt", 2], ["round_over", 1], "finished"])
	same(player.is_playing(), false)


func add_world():
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	add(GROUND, add(viewport))
	return viewport


func test_the_live_game_is_undisturbed():
	var replay = await play_match(add_recorder(SCENES), [])
	var worlds = [add_world(), add_world()]
	var crates = worlds.map(func(world): return drop_crate(Vector3(5.3, 8, 0), world))
	var camera = add(Camera3D.new(), worlds[0])
	var area = add(Area3D.new(), worlds[0])
	area.collision_mask = 0xFFFF
	add(CollisionShape3D.new(), area).shape = SphereShape3D.new()
	area.get_child(0).shape.radius = 30
	var material = SOLDIER.get_state().get_node_property_value(2, 0)
	material.albedo_color = Color.BLUE
	material.metallic = 0
	var calls = Soldier.calls

	var recorder = add_recorder(SCENES, {}, worlds[0])
	var player = add_player(SCENES, {}, worlds[0])
	player.play(replay)
	for tick in 130:
		await ticks(1)
		player.advance(TICK)
		same(crates[0].transform, crates[1].transform, "the crate that falls through ghosts")
		same(get_tree().get_nodes_in_group("soldiers").size(), 0, "groups")
		check(area.get_overlapping_bodies().all(func(body): return not player.is_ancestor_of(body)), "overlaps")
	same(area.get_overlapping_bodies().size(), 3, "the ground, the crate and its lid")
	same(Soldier.calls, calls, "scripts")
	same([material.albedo_color, material.metallic], [Color.BLUE, 0.0], "shared resources")
	same(worlds[0].get_camera_3d(), camera)

	player.play(recorder.last(1))
	same(player.get_ghosts().size(), 1, "ghosts are not recorded")


func test_a_clip_has_the_frame_in_which_it_was_asked_for():
	var recorder = add_recorder(SCENES)
	var soldier = add(SOLDIER)
	var player = add_player(SCENES, {"process_callback": KineoPlayer.PROCESS_CALLBACK_IDLE})
	var kinds = []
	player.event_reached.connect(func(kind, _ghosts, _arguments): kinds.append(kind))
	await ticks(60)
	var clip = recorder.clip(0.5)
	soldier.hurt.emit(null, 1, {})
	same(player.play(await clip.completed), OK)
	await player.finished
	same(kinds, ["hurt"])
	near(player.get_playback_position(), 0.5, TICK)

	clip = recorder.clip(0.1, 100)
	recorder.stop()
	check(await clip.completed != null, "stopping completes a clip")
	same(await recorder.clip(1).completed, null)
	expect_logged("not recording")


func test_handlers_may_stop_restart_and_free():
	var replay = await play_match(add_recorder(SCENES), [])
	var player = add_player(SCENES)
	var handlers = [
		func(_ghost, _id): player.stop(),
		func(_ghost, _id): player.play(replay),
		func(_ghost, _id): player.seek(2),
		func(_ghost, _id): player.get_ghosts()[-1].free(),
		func(ghost, _id): ghost.queue_free(),
	]
	for handler in handlers:
		player.ghost_spawned.connect(handler, CONNECT_ONE_SHOT)
		same(player.play(replay), OK)
		for step in 10:
			player.advance(0.3)
			await ticks(1)
	player.stop()
	await ticks(2)
	same(player.get_child_count(), 0)


func test_mistakes_are_warned_of_once_and_the_rest_is_recorded():
	var mistaken = load("res://scenes/mistaken.tscn")
	var recorder = add_recorder([mistaken])
	expect_logged('"helth" is left out: "Mistaken" has no property or child "helth"')
	expect_logged('"mesh" is left out: a replay cannot load resources')
	expect_logged("leads out of the scene")
	expect_logged('"Gun" is a node; put a colon')
	expect_logged('the signal "exploded" is left out')
	add(mistaken).position.x = 3
	add(CRATE)
	add(CRATE)
	var late = add(Node3D.new())
	var each = func(tick):
		if tick == 5:
			late.add_to_group("kineo")
	var replay = await record(recorder, 10, each)
	expect_logged('add "res://scenes/crate.tscn" to the recorder')
	expect_logged('"name" holds a STRING_NAME, which its kind "float" cannot record')
	expect_logged("save its branch as a scene")

	var player = add_player([mistaken])
	player.play(replay)
	near(player.get_ghost(1).position.x, 3.0, 0.01)
	add_recorder([])
	expect_logged("must list the scenes to record")
