extends Node3D

signal died


func _physics_process(delta):
	position.x += delta
