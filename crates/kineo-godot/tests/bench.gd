# Records 200 moving nodes with Kineo, and as a Godot developer might without it. Prints a Markdown table.
extends SceneTree

const MOVER = preload("res://scenes/mover.tscn")
const NODES = 200
const TICK = 1.0 / 60.0
const ARENA = 40.0
const GRAVITY = Vector3(0, -9.8, 0)
# The dictionaries are compressed together, as often as Kineo writes.
const TICKS_IN_CHUNK = 300


# Runs, turns at random, and now and then jumps.
class Runner:
	var node
	var speed
	var turn = 0.0
	var rise = 0.0

	func step(random):
		if random.randf() < 0.03:
			turn = random.randf_range(-3, 3)
		if node.position.y == 0 and random.randf() < 0.005:
			rise = 5.0
		node.rotate_y(turn * TICK)
		node.position += node.basis.z * speed * TICK
		rise += GRAVITY.y * TICK
		node.position.y = max(node.position.y + rise * TICK, 0)


func _initialize():
	await process_frame
	var ticks = 60 if "--quick" in OS.get_cmdline_user_args() else 3600
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var runners = []
	for index in NODES:
		var runner = Runner.new()
		runner.node = MOVER.instantiate()
		runner.node.position = Vector3(random.randf() * ARENA, 0, random.randf() * ARENA)
		runner.speed = random.randf_range(2, 8)
		root.add_child(runner.node)
		runners.append(runner)
	var recorder = KineoRecorder.new()
	recorder.scenes.append(MOVER)
	recorder.process_callback = KineoRecorder.PROCESS_CALLBACK_MANUAL
	recorder.file_path = "res://out/bench.kineo"
	root.add_child(recorder)

	var ours = 0
	var theirs = 0
	var their_bytes = 0
	var chunk = PackedByteArray()
	for tick in ticks:
		for runner in runners:
			runner.step(random)
		# Kineo goes first, so it is the one that pays for Godot to update the transforms.
		var start = Time.get_ticks_usec()
		recorder.advance(TICK)
		var middle = Time.get_ticks_usec()
		var sample = {}
		for node in get_nodes_in_group("kineo"):
			sample[node.get_instance_id()] = {"position": node.global_position, "rotation": node.quaternion}
		chunk.append_array(var_to_bytes(sample))
		if (tick + 1) % TICKS_IN_CHUNK == 0 or tick + 1 == ticks:
			their_bytes += chunk.compress(FileAccess.COMPRESSION_GZIP).size()
			chunk.clear()
		ours += middle - start
		theirs += Time.get_ticks_usec() - middle
	recorder.stop()

	var our_bytes = FileAccess.get_file_as_bytes(recorder.file_path).size()
	print("| Godot | Milliseconds for each sample | Bytes for each node and sample |\n|---|--:|--:|")
	var row = "| %s | %.3f | %.2f |"
	print(row % ["Kineo", ours / 1000.0 / ticks, float(our_bytes) / ticks / NODES])
	print(row % ["Dictionaries, `var_to_bytes` and gzip", theirs / 1000.0 / ticks, float(their_bytes) / ticks / NODES])
	print("| Kineo's share of that | %.3f | %.3f |" % [float(ours) / theirs, float(our_bytes) / their_bytes])
	quit()
