class_name Shot
extends Area3D

const SPEED := 9.0

var turret: Turret


func _physics_process(delta: float) -> void:
	position += basis.z * SPEED * delta


func _on_body_entered(body: Node3D) -> void:
	if body is Runner:
		(body as Runner).take_hit(turret)
	queue_free()
