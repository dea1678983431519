extends "res://suite.gd"


func record_round():
	var ground = add(GROUND)
	var recorder = add_recorder([CRATE, SOLDIER, GUN], {"level_path": ground.get_path()})
	var soldier = add(SOLDIER, ground)
	soldier.nickname = "Annabel"
	recorder.label(soldier, "Annabel", "user-1")
	recorder.set_metadata("map", "lawn")
	add(CRATE).position.y = 9
	return await record(recorder, 60, func(_tick): pass)


func level_of(replay):
	same(replay.save("res://out/round.kineo"), OK)
	var file = ProjectSettings.globalize_path("res://out/round.kineo")
	var state = GLTFState.new()
	same(GLTFDocument.new().append_from_file(kineo(["attachment", "get", file, "level.glb"], "level.glb"), state), OK)
	var places = {}
	for node in state.get_nodes().filter(func(node): return node.mesh >= 0):
		places[node.original_name] = node.position
	return places


func test_the_level_is_attached_and_anonymised():
	var replay = await record_round()
	same(level_of(replay), {"Annabel's lawn": Vector3(0, -0.5, 0), "Wall": Vector3(40, 0.5, 0)})
	var anonymous = replay.anonymized()
	same(level_of(anonymous), {"Player 1's lawn": Vector3(0, -0.5, 0), "Wall": Vector3(40, 0.5, 0)})
	var player = add_player([CRATE, SOLDIER, GUN])
	player.play(anonymous)
	same([anonymous.get_label(1), player.get_ghost(1).nickname], ["Player 1", "Player 1"])


func test_a_replay_can_be_sliced_filtered_and_saved():
	var replay = await record_round()
	same(replay.save("user://a folder/of its own.kineo"), OK)
	replay = KineoReplay.open("user://a folder/of its own.kineo")
	same([replay.get_metadata("map"), replay.get_label(1), replay.verify()], ["lawn", "Annabel", PackedStringArray()])
	near(replay.slice(0.25, 0.75).get_length(), 0.5, 0)
	var player = add_player([SOLDIER])
	same(player.play(replay.only([1])), OK)
	same(player.get_ghosts().size(), 1)
	same(replay.save("res://run.gd/inside-a-file"), ERR_FILE_CANT_WRITE)
	expect_logged("cannot save")


func test_only_a_better_run_is_kept_and_without_its_level():
	var replay = await record_round()
	var bests = KineoBests.new()
	bests.folder = "res://out/bests-%d" % randi()
	check(bests.get_replay("lawn") == null and is_nan(bests.get_score("lawn")), "there is no best yet")
	same(
		[9, 10, 8].map(func(score): return bests.submit("lawn", score, replay, KineoBests.WINS_LOWER)),
		[true, false, true]
	)
	same(bests.get_score("lawn"), 8.0)
	check(bests.get_replay("lawn").to_bytes().size() < replay.to_bytes().size() - 1000, "the level is left out")
	same(bests.submit("lawn", 1, replay, KineoBests.WINS_HIGHER), false)
	expect_logged("the lower score wins")

	bests.keep_level = true
	bests.submit("lawn", 7, replay, KineoBests.WINS_LOWER)
	same(level_of(bests.get_replay("lawn")).size(), 2)


func test_a_window_that_is_too_short_is_warned_of():
	var recorder = add_recorder(
		[CRATE], {"window_seconds": 1, "process_callback": KineoRecorder.PROCESS_CALLBACK_MANUAL}
	)
	add(CRATE)
	for tick in 600:
		recorder.advance(0.1)
	recorder.last(50)
	expect_logged('raise "window_seconds"')
	recorder.stop()
	near(recorder.last(0.5).get_length(), 0.5, 0)
	recorder.last(50)
	expect_logged('raise "window_seconds"')
	same(recorder.last(-1), null)
	expect_logged("-1 is no length of time")
