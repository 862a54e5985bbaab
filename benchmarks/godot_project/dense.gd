# The dense scene in Godot 3: y-sorted sprites with an occluder each, and moving shadowed lights.
extends Node2D

var job
var lights = []
var frames = []
var last = 0


func _ready():
	var file = File.new()
	file.open("res://job.json", File.READ)
	job = parse_json(file.get_as_text())

	var ground = Sprite.new()
	ground.texture = load_texture(job.ground)
	ground.centered = false
	ground.region_enabled = true
	ground.region_rect = Rect2(0, 0, 1920, 1080)
	add_child(ground)

	var sorted = YSort.new()
	add_child(sorted)
	var art = load_texture(job.tree)
	var trunk = OccluderPolygon2D.new()
	trunk.polygon = [Vector2(-5, -5), Vector2(5, -5), Vector2(5, 5), Vector2(-5, 5)]
	for foot in job.feet:
		var tree = Sprite.new()
		tree.texture = art
		tree.offset = Vector2(0, -48)
		tree.position = Vector2(foot[0], foot[1])
		var occluder = LightOccluder2D.new()
		occluder.occluder = trunk
		tree.add_child(occluder)
		sorted.add_child(tree)

	var glow = load_texture(job.glow)
	for place in job.lights:
		var light = Light2D.new()
		light.texture = glow
		light.texture_scale = 2.0 * job.radius / glow.get_width()
		light.shadow_enabled = true
		light.position = Vector2(place[0], place[1])
		add_child(light)
		lights.append(light)


func _process(_delta):
	for light in lights:
		light.position.x += 1
	var now = OS.get_ticks_usec()
	frames.append((now - last) / 1000.0)
	last = now
	if frames.size() > job.frames + 2:
		print("FRAMES ", to_json(frames.slice(3, frames.size() - 1)))
		get_tree().quit()


func load_texture(path):
	var image = Image.new()
	image.load(path)
	var texture = ImageTexture.new()
	texture.create_from_image(image, Texture.FLAG_FILTER | Texture.FLAG_REPEAT)
	return texture
