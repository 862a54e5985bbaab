function love.conf(t)
  t.window.title = "Arrows or WASD walk, Space changes the hour"
  t.window.width, t.window.height = 960, 540
  t.modules.audio, t.modules.sound = false, false
end
