extends "res://suite.gd"

const POSE = """
position.kind = "vec3"
rotation.kind = "rotation"
scale.kind = "vec3"
visible.kind = "bool"
parent = { kind = "entity", role = "parent" }
"""
const POSE_COLUMNS = (
	"time,entity,position_x,position_y,position_z,rotation_x,rotation_y,rotation_z,rotation_w,"
	+ "scale_x,scale_y,scale_z,visible,parent"
)


func forge(scene, parents, fields = "", columns = "", cells = ""):
	var table = POSE_COLUMNS + columns + "\n"
	for id in parents:
		table += "0,%d,1,2,3,0,0,0,1,1,1,1,true,%s%s\n" % [id, parents[id], cells]
	return pack(table, '[tracks."%s".fields]%s%s' % [scene, POSE, fields])


func record_crates():
	var recorder = add_recorder([CRATE, GUN])
	add(CRATE)
	return await record(recorder, 30, func(_tick): pass)


func test_a_scene_that_is_not_allowed_or_is_missing_is_refused():
	var replay = await record_crates()
	var player = add_player([GUN])
	var failures = []
	player.failed.connect(func(error, _message): failures.append(error))
	same(player.play(replay), ERR_UNAUTHORIZED)
	expect_logged('the scene "res://scenes/crate.tscn", which is not allowed')
	same(player.play(forge("res://gone.tscn", {1: ""})), ERR_FILE_NOT_FOUND)
	expect_logged('the scene "res://gone.tscn", which is missing')
	same(player.play(pack("time,entity,x\n0,1,2\n", "tracks.fish.fields.x.kind = 'int'")), ERR_DOES_NOT_EXIST)
	expect_logged('none of its tracks ["fish"] has a scene')
	same(player.play(null), ERR_INVALID_PARAMETER)
	expect_logged("the replay is null")
	same([failures.size(), player.get_child_count(), player.is_playing()], [4, 0, false])

	player.map_track("res://scenes/crate.tscn", GUN)
	same(player.play(replay), OK)
	check(not player.get_ghost(1) is RigidBody3D, "the mapped scene plays")
	# A scene that never spawned needs no allowing.
	same(add_player([CRATE]).play(replay), OK)


func test_damage_is_reported_and_what_is_left_plays():
	var bytes = (await record_crates()).to_bytes()
	same(KineoReplay.open(write("junk.kineo", "not a replay")), null)
	expect_logged("junk.kineo")
	same(KineoReplay.open("user://nothing-here.kineo"), null)
	expect_logged("not found")

	var player = add_player([CRATE, GUN])
	var reports = 0
	for place in range(0, bytes.size(), 3):
		var flipped = bytes.duplicate()
		flipped[place] ^= 0x55
		for damaged in [flipped, bytes.slice(0, place)]:
			var replay = KineoReplay.from_bytes(damaged)
			if replay and player.play(replay) == OK:
				player.advance(1)
			check(logged or (player.get_ghosts().size() == 1 and player.get_ghost(1).position.y < -1), "a silent loss")
			check(logged.all(func(message): return message.begins_with("Kineo: ")), str(logged))
			reports += int(logged.any(func(message): return "the replay is damaged" in message))
			logged.clear()
	check(reports > 20, "damage is reported")


func test_only_listed_properties_are_set_and_no_object_is_decoded():
	var fields = "health.kind = 'int'\nsecret.kind = 'int'\nprocess_mode.kind = 'int'\nscript.kind = 'text'\n"
	fields += "heat.kind = 'text'\nbag.kind = 'any'"
	var object = '"{""$="":""%s""}"' % var_to_bytes_with_objects(GDScript.new()).hex_encode()
	var cells = ",5,6,3,res://run.gd,hot," + object
	var player = add_player([SOLDIER])
	player.play(forge(SOLDIER.resource_path, {1: ""}, fields, ",health,secret,process_mode,script,heat,bag", cells))
	expect_logged('"heat" is not played')
	var ghost = player.get_ghost(1)
	same([ghost.health, ghost.get("secret"), ghost.process_mode, ghost.bag], [5, null, PROCESS_MODE_DISABLED, null])
	same([ghost.position, player.get_field(1, "secret")], [Vector3(1, 2, 3), 6])


func test_circles_long_chains_and_crowds_are_bounded():
	var player = add_player([GUN])
	same(player.play(forge(GUN.resource_path, {1: 2, 2: 1, 3: 3, 4: 99, 5: ""})), OK)
	same(player.get_ghosts().map(func(ghost): return ghost.is_visible_in_tree()), [false, false, false, false, true])

	for step in [-1, 1]:
		var chain = {}
		for id in range(1, 5000):
			chain[id] = id + step
		chain[1 if step < 0 else 4096] = ""
		same(player.play(forge(GUN.resource_path, chain)), OK)
		expect_logged('raise "max_ghosts"')
		same(player.get_ghosts().size(), 4096)
		same(player.get_ghosts().filter(func(ghost): return ghost.is_visible_in_tree()).size(), 33)
		player.advance(1)
