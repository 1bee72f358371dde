from sandbox import Scene, when

scene = Scene("A block is struck")
x = scene.coordinate("x", "m")
at = scene.parameter("at", 3, "s")
width = scene.parameter("width", 0.1, "s")
block = scene.body("block", 1, (x, 0))
scene.force("blow", block, (when((scene.time > at) & (scene.time < at + width), 1 / width, 0), 0))  # 1 N s
scene.result("speed", scene.rate(x), "m/s")
