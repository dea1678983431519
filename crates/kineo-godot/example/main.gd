## Run to the green pad with the arrow keys. A hit shows a killcam, and your best run races you as a ghost.
extends Node3D

const RUNNER := preload("res://runner.tscn")
const BOARD := "gauntlet"
const KILLCAM_SECONDS := 2.0
const AFTERMATH_SECONDS := 0.3
const OVER_THE_SHOULDER := Vector3(0.9, 1.7, -2.2)

var bests := KineoBests.new()
var runner: Runner
var started_at := 0.0
var killer_id := 0
var best_text := "none yet"

@onready var recorder: KineoRecorder = $KineoRecorder
@onready var killcam: KineoPlayer = $Killcam
@onready var best_run: KineoPlayer = $BestRun
@onready var killcam_frame: Control = $Hud/KillcamFrame
@onready var killcam_camera: Camera3D = $Hud/KillcamFrame/View/Camera
@onready var status: Label = $Hud/Status


func _ready() -> void:
	start_run()


func _process(_delta: float) -> void:
	status.text = "%.1f s    Best: %s" % [recorder.get_time() - started_at, best_text]
	var killer := killcam.get_ghost(killer_id) as Node3D
	if killer:
		killcam_camera.global_position = killer.to_global(OVER_THE_SHOULDER)
		killcam_camera.look_at(killer.to_global(Vector3(0, 0.5, 6)))


func start_run() -> void:
	runner = RUNNER.instantiate()
	runner.position = ($Start as Node3D).position
	runner.hit.connect(_on_runner_hit)
	add_child(runner)
	started_at = recorder.get_time()

	var best := bests.get_replay(BOARD)
	if best:
		best_run.play(best)
		best_text = "%.2f s" % bests.get_score(BOARD)


func _on_runner_hit(turret: Turret) -> void:
	runner.queue_free()
	start_run.call_deferred()

	var clip := recorder.clip(KILLCAM_SECONDS, AFTERMATH_SECONDS)
	killcam.play(await clip.completed)
	killer_id = recorder.get_id(turret)
	killcam_frame.show()


func _on_killcam_finished() -> void:
	killcam_frame.hide()
	killcam.stop()


func _on_goal_body_entered(body: Node3D) -> void:
	if body != runner or runner.is_queued_for_deletion():
		return
	var seconds := recorder.get_time() - started_at
	var run := recorder.last(seconds).only([recorder.get_id(runner)])
	bests.submit(BOARD, seconds, run, KineoBests.WINS_LOWER)
	runner.queue_free()
	start_run.call_deferred()
