class_name Runner
extends CharacterBody3D

signal hit(turret: Turret)

const SPEED := 6.0


func _physics_process(_delta: float) -> void:
	var input := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = Vector3(input.x, 0, input.y) * SPEED
	if input:
		rotation.y = atan2(input.x, input.y)
	move_and_slide()


func take_hit(turret: Turret) -> void:
	if not is_queued_for_deletion():
		hit.emit(turret)
