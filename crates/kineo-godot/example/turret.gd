## Turns towards the runner, and shoots.
class_name Turret
extends Node3D

const SHOT := preload("res://shot.tscn")
const RADIANS_PER_SECOND := 1.5
const MUZZLE := Vector3(0, 0.8, 1)


func _physics_process(delta: float) -> void:
	var runner := get_tree().get_first_node_in_group("runners") as Node3D
	if runner:
		var towards := runner.global_position - global_position
		rotation.y = rotate_toward(rotation.y, atan2(towards.x, towards.z), RADIANS_PER_SECOND * delta)


func _on_timer_timeout() -> void:
	var shot: Shot = SHOT.instantiate()
	shot.turret = self
	shot.transform = transform.translated_local(MUZZLE)
	add_sibling(shot)
