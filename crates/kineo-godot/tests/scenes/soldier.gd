extends CharacterBody3D

signal arrived
signal hurt(by, amount, details)

# Anything that this script does on a ghost shows here.
static var calls = 0

@export var health: int = 100:
	set(value):
		calls += 1
		health = value
@export var friends: Array[Node] = []

var heat: float = 0.0
var nickname: String = ""
var bag = []
var target: Node3D
var secret: int = 7


func _init():
	calls += 1


func _ready():
	calls += 1
	arrived.emit()


func footstep():
	calls += 1
