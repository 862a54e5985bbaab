-- Loads a Gloaming bundle from any folder. docs/bundle.md describes the layout.
local decode = require("json")

local Bundle = {}
Bundle.__index = Bundle

local function read(path)
  local file = assert(io.open(path, "rb"))
  local content = file:read("*a")
  file:close()
  return content
end

function Bundle.open(folder)
  local self = setmetatable(decode(read(folder .. "/bundle.json")), Bundle)
  self.folder, self.images = folder, {}
  for _, page in ipairs(self.heights.posts) do page.pixels = self:pixels(page.image) end
  for _, sprite in pairs(self.sprites) do
    local x, y, width, height = unpack(sprite.region)
    local atlas = self:image(self.atlas[sprite.page + 1].color)
    sprite.quad = love.graphics.newQuad(x, y, width, height, atlas:getDimensions())
  end
  return self
end

function Bundle:pixels(name)
  return love.image.newImageData(love.filesystem.newFileData(read(self.folder .. "/" .. name), name))
end

function Bundle:image(name)
  if not self.images[name] then
    self.images[name] = love.graphics.newImage(self:pixels(name))
    if self.pixel_art then self.images[name]:setFilter("nearest") end
  end
  return self.images[name]
end

-- Pages of heights as one canvas, and the area that it covers. Where there is no page, z is 0.
-- A world larger than a texture would join only the pages near the camera.
function Bundle:joined(pages)
  local left, top, right, bottom = 0, 0, 0, 0
  for _, page in ipairs(pages) do
    left, right = math.min(left, page.x), math.max(right, page.x + page.width)
    top, bottom = math.min(top, page.y), math.max(bottom, page.y + page.height)
  end
  local area = { left - 1, top - 1, right - left + 2, bottom - top + 2 }
  local canvas = love.graphics.newCanvas(area[3], area[4], { dpiscale = 1 })
  canvas:setFilter("nearest")
  canvas:renderTo(function()
    love.graphics.clear(self.height_zero * self.height_steps / 256 / 255, 0, 0, 1)
    for _, page in ipairs(pages) do
      love.graphics.draw(self:image(page.image), page.x - area[1], page.y - area[2])
    end
  end)
  return canvas, area
end

-- The ground's z under a foot, from the four posts round it.
function Bundle:ground_height(x, y)
  local column, across = math.modf(x / self.heights.spacing)
  local row, down = math.modf(y / self.heights.spacing)
  for _, page in ipairs(self.heights.posts) do
    local i, j = column - page.x, row - page.y
    if i >= 0 and j >= 0 and i < page.width - 1 and j < page.height - 1 then
      local function post(di, dj)
        local red, green = page.pixels:getPixel(i + di, j + dj)
        return (red * 65280 + green * 255) / self.height_steps - self.height_zero
      end
      local north = post(0, 0) * (1 - across) + post(1, 0) * across
      local south = post(0, 1) * (1 - across) + post(1, 1) * across
      return north * (1 - down) + south * down
    end
  end
  return 0
end

return Bundle
