# Plays the example: it sets a best run, and is then shot. With a path as its argument, it saves a screenshot there.
extends SceneTree

const MOST_FRAMES = 3600


func until(condition):
	for frame in MOST_FRAMES:
		if condition.call():
			return
		await process_frame
	push_error("the example got stuck")
	quit(1)


func _initialize() -> void:
	await process_frame
	var main = load("res://main.tscn").instantiate()
	main.bests.folder = "user://bests-%d" % randi()
	root.add_child(main)
	Input.action_press("ui_right")
	await until(func(): return main.best_run.is_playing())
	await until(func(): return main.runner.position.x > -2)
	Input.action_release("ui_right")
	await until(func(): return main.killcam.is_playing())

	await until(func(): return main.best_run.get_playback_position() > 1.0)
	Input.action_press("ui_right")
	await until(func(): return main.killcam.get_playback_position() > 1.7)
	var ghosts = [main.best_run.get_ghosts().size(), main.killcam.get_ghost(main.killer_id) != null]
	for path in OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(path)
	await until(func(): return not main.killcam_frame.visible)
	main.recorder.last(main.recorder.get_time()).save("res://played.kineo")
	print("ALL 1 PASSED" if ghosts == [1, true] else "FAILED with %s" % [ghosts])
	quit()
