out vec4 o_map;

void main() { o_map = vec4(NOTHING); }
