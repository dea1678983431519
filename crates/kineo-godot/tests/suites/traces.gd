extends "res://suite.gd"

const FIELDS = "tracks.walkers.fields = { position.kind = 'vec3', yaw.kind = 'angle', health.kind = 'float' }"
const TABLE = "time,entity,position_x,position_y,position_z,yaw,health\n0,7,100,200,300,90,55\n"


func test_another_engines_trace_stands_up_and_faces_the_way_it_did():
	# With z up it faces +y, which is -z in Godot and up the screen in 2D.
	var replay = pack(TABLE, "up = 'z'\n" + FIELDS)
	var player = add_player([])
	for scene in [SOLDIER, EYE]:
		player.map_track("walkers", scene, 0.01)
		same(player.play(replay), OK)
		var ghost = player.get_ghost(7)
		near(ghost.position, Vector3(1, 3, -2), 0)
		near(ghost.basis * (Vector3.FORWARD if scene == EYE else Vector3.MODEL_FRONT), Vector3.FORWARD, 0)
		near(ghost.basis.y, Vector3.UP, 0)
		if scene == SOLDIER:
			same(ghost.health, 55)

	player.map_track("walkers", SHIP)
	player.play(replay)
	near(player.get_ghost(7).position, Vector2(100, -200), 0)
	near(player.get_ghost(7).transform.x, Vector2.UP, 0)


func test_each_packed_trace_plays():
	var folder = OS.get_environment("KINEO_TRACES")
	for file in DirAccess.get_files_at(folder):
		var replay = KineoReplay.open(folder.path_join(file))
		var player = add_player([])
		player.map_track(replay.get_tracks()[0], CRATE)
		same(player.play(replay), OK, file)
		var places = {}
		for step in 50:
			player.advance(replay.get_length() / 50)
			for ghost in player.get_ghosts():
				places[ghost.position] = true
		check(places.size() > 25, file + " moves")


# The xtask opens these in the viewer. In each, things stand at the top of the world and face east.
func test_files_for_the_viewer_are_written():
	var recorder = add_recorder([SOLDIER, GUN, EYE], {"file_path": "res://out/facing-3d.kineo"})
	for scene in [SOLDIER, EYE]:
		add(scene).look_at_from_position(Vector3(0, 5, 0), Vector3(1, 5, 0), Vector3.UP, scene == SOLDIER)
	get_node("Soldier/Head/Gun").position = Vector3.ZERO
	check(await record(recorder, 3, func(_tick): pass) != null, "3D")

	recorder = add_recorder([SHIP], {"file_path": "res://out/facing-2d.kineo"}, add(Node.new()))
	var ship = add(SHIP, recorder.get_parent())
	ship.freeze = true
	ship.position = Vector2(0, -5)
	ship.look_at(Vector2(0, -9))
	check(await record(recorder, 3, func(_tick): pass) != null, "2D")
