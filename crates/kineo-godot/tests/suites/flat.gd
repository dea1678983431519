extends "res://suite.gd"

const SPRITE = preload("res://scenes/sprite.tscn")


func state_of(ship):
	return [ship.global_position, ship.global_rotation, ship.modulate, ship.get_node("Turret").rotation]


func test_2d_ghosts_are_within_tolerance_at_every_tick():
	var recorder = add_recorder([SHIP])
	var ship = SHIP.instantiate()
	ship.angular_velocity = 9
	ship.linear_velocity = Vector2(200, -300)
	add(ship)
	var history = []
	var each = func(tick):
		ship.modulate = Color(1, tick / 60.0, 0)
		ship.get_node("Turret").rotation = tick * 0.4
		history.append(state_of(ship))
	var replay = await record(recorder, 60, each)

	var player = add_player([SHIP])
	player.play(replay)
	for tick in history.size():
		player.seek((tick + 1) * TICK - replay.get_start_time())
		var found = state_of(player.get_ghost(1))
		near(found[0], history[tick][0], 0.1)
		near(found[2], history[tick][2], 0.001)
		for angle in [1, 3]:
			near(angle_difference(found[angle], history[tick][angle]), 0.0, deg_to_rad(0.5))
	same(get_viewport().get_camera_2d(), ship.get_node("Camera"))


func test_a_flipped_sprite_does_not_spin_and_carries_its_child():
	var recorder = add_recorder([SPRITE])
	var sprite = add(SPRITE)
	add(SPRITE, sprite).position = Vector2(10, 5)
	var each = func(tick): sprite.scale.x = -1 if tick >= 5 else 1
	var player = add_player([SPRITE])
	player.play(await record(recorder, 10, each))
	for moment in [[4.5, 10.0], [5.01, -10.0]]:
		player.seek(moment[0] * TICK)
		near(player.get_ghost(2).global_position, Vector2(moment[1], 5), 0.3)
