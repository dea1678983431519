# Plays the killcam of docs/godot.md, which the xtask has saved as main.gd.
extends SceneTree


func _initialize():
	var main = load("res://manual/main.tscn").instantiate()
	root.add_child(main)
	await create_timer(5).timeout
	main.get_node("Player").died.emit()
	main.get_node("Player").queue_free()

	await create_timer(1.5).timeout
	var killcam = main.get_node("KineoPlayer")
	var places = killcam.get_ghosts().map(func(ghost): return round(ghost.position.x))
	await create_timer(3).timeout
	print("ALL 1 PASSED" if places == [3.0] and killcam.get_child_count() == 0 else "FAILED with %s" % [places])
	quit()
