-- A walk through an exported world, with nothing of Gloaming but the bundle.
--
--     gloaming export glade.world --to bundle -o glade
--     love examples/love glade [SCREENSHOT.png]
local Bundle = require("bundle")

local SPEED = 140
local WHITE = { 255, 255, 255, 255 }

local bundle, shader, walker, walker_layer, hour, screenshot
local transform = love.math.newTransform()

local function set_hour(index)
  hour = index
  local shadows = bundle.shadows[hour] or bundle.day[#bundle.day / 2 + 1]
  local map, area = bundle:joined(shadows.pages or {})
  shader:send("shadow_map", map)
  shader:send("shadow_area", area)
  for _, name in ipairs({ "slide", "direct", "sky" }) do shader:send(name, shadows[name]) end
end

function love.load(arguments)
  bundle = Bundle.open(assert(arguments[1], "usage: love examples/love BUNDLE"))
  screenshot = arguments[2]
  shader = love.graphics.newShader("light.glsl")
  local heights, area = bundle:joined(bundle.heights.seen)
  shader:send("ground_heights", heights)
  shader:send("ground_area", area)
  set_hour(#bundle.shadows)
  walker = { x = bundle.width / 2, y = bundle.height / 2, sprite = "walker", side = 1 }
  for _, layer in ipairs(bundle.layers) do
    if layer.kind == "objects" and layer.visible then walker_layer = layer end
  end
end

function love.keypressed(key)
  if key == "space" then set_hour(hour % math.max(#bundle.shadows, 1) + 1) end
  if key == "escape" then love.event.quit() end
end

function love.update(elapsed)
  local function held(...) return love.keyboard.isDown(...) and 1 or 0 end
  local east, south = held("d", "right") - held("a", "left"), held("s", "down") - held("w", "up")
  if east ~= 0 or south ~= 0 then
    local step = SPEED * elapsed / math.sqrt(east ^ 2 + south ^ 2)
    walker.x = math.max(0, math.min(walker.x + east * step, bundle.width))
    walker.y = math.max(0, math.min(walker.y + south * step, bundle.height))
    walker.sprite = east ~= 0 and "walker_side" or south > 0 and "walker" or "walker_back"
    walker.side = east < 0 and -1 or 1
  end
  walker.z = bundle:ground_height(walker.x, walker.y)
end

local function draw_sprite(name, x, y, z, height, axes, tint)
  local sprite = bundle.sprites[name]
  local page = bundle.atlas[sprite.page + 1]
  shader:send("sprite_heights", bundle:image(page.height))
  shader:send("sprite_normals", bundle:image(page.normal))
  shader:send("object", { z, (height or sprite.height) / sprite.height, axes[1] < 0 and -1 or 1 })
  transform:setMatrix(axes[1], -axes[3], 0, x, axes[2], -axes[4], 0, y - z, 0, 0, 1, 0, 0, 0, 0, 1)
  transform:translate(-sprite.foot[1], -sprite.foot[2])
  love.graphics.setColor(love.math.colorFromBytes(tint))
  love.graphics.draw(bundle:image(page.color), sprite.quad, transform)
end

local function draw_objects(layer)
  local objects, waiting = layer.objects, layer == walker_layer
  local function draw_walker()
    draw_sprite(walker.sprite, walker.x, walker.y, walker.z, nil, { walker.side, 0, 0, -1 }, WHITE)
    waiting = false
  end
  for i, name in ipairs(objects.sprite) do
    local x, y, z, height = objects.x[i], objects.y[i], objects.z[i], objects.height[i]
    local sprite = bundle.sprites[name]
    if waiting and y > walker.y and sprite.shape ~= "lying" then draw_walker() end
    local reach = 600 + math.max(sprite.region[3], sprite.region[4]) * height / sprite.height
    if math.abs(x - walker.x) < reach and math.abs(y - z - walker.y + walker.z) < reach then
      draw_sprite(name, x, y, z, height, objects.axes[i], objects.tint[i])
    end
  end
  if waiting then draw_walker() end
end

local function save_and_quit(pixels)
  local file = assert(io.open(screenshot, "wb"))
  file:write(pixels:encode("png"):getString())
  file:close()
  love.event.quit()
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  local camera = { math.floor(walker.x - width / 2), math.floor(walker.y - walker.z - height / 2) }
  love.graphics.push("all")
  love.graphics.setShader(shader)
  love.graphics.translate(-camera[1], -camera[2])
  shader:send("camera", camera)
  for _, layer in ipairs(bundle.layers) do
    shader:send("is_ground", layer.kind == "ground")
    love.graphics.setColor(1, 1, 1)
    if layer.visible and layer.kind == "ground" then
      for _, page in ipairs(layer.pages) do
        love.graphics.draw(bundle:image(page.image), page.x, page.y)
      end
    elseif layer.visible then
      draw_objects(layer)
    end
  end
  love.graphics.pop()
  if screenshot then love.graphics.captureScreenshot(save_and_quit) end
end
