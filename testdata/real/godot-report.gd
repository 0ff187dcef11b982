# Prints what Godot makes of each SpriteFrames resource in res://assets.
extends SceneTree


func _init():
	var report = {}
	var folder = Directory.new()
	folder.open("res://assets")
	folder.list_dir_begin(true)
	var file = folder.get_next()
	while file != "":
		if file.ends_with(".tres"):
			var frames = load("res://assets/" + file)
			for name in frames.get_animation_names():
				report[name] = describe_animation(frames, name)
		file = folder.get_next()
	print("REPORT ", JSON.print(report))
	quit()


func describe_animation(frames, name):
	var described = []
	for i in frames.get_frame_count(name):
		described.append(describe_frame(frames.get_frame(name, i)))
	return {"loop": frames.get_animation_loop(name), "speed": frames.get_animation_speed(name), "frames": described}


# The server has no renderer, so the region is copied as an AtlasTexture would draw it.
func describe_frame(texture):
	var page = Image.new()
	page.load(ProjectSettings.globalize_path(texture.atlas.resource_path))
	var picture = Image.new()
	picture.create(texture.get_width(), texture.get_height(), false, Image.FORMAT_RGBA8)
	picture.blit_rect(page, texture.region, texture.margin.position)
	var metadata = {}
	for key in texture.get_meta_list():
		metadata[key] = str(texture.get_meta(key))
	return {
		"picture": {"width": picture.get_width(), "height": picture.get_height(), "pixels": Array(picture.get_data())},
		"page": texture.atlas.resource_path,
		"page_class": texture.atlas.get_class(),
		"region": numbers(texture.region),
		"margin": numbers(texture.margin),
		"metadata": metadata,
	}


func numbers(rect):
	return [rect.position.x, rect.position.y, rect.size.x, rect.size.y]
