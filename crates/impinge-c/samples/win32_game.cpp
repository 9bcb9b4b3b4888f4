// A Win32 GDI shooter. Arrows move, space fires, and T toggles whether bullets hit monsters.

#include <windows.h>

#include <algorithm>
#include <chrono>
#include <impinge.hpp>
#include <string>

using namespace impinge::d2;

constexpr int WIDTH = 640, HEIGHT = 480;

enum class Group { Player, Monster, Bullet };

struct Object {
    Object(Group kind, Vec start, Vec extent) : group(kind), position(start), size(extent) {}
    virtual ~Object() = default;
    virtual void update(float seconds) = 0;
    virtual void on_enter(Object &) {}
    virtual void on_stay(Object &) {}
    virtual void on_exit(Object &) {}

    Group group;
    Vec position, size;
    impinge::Id collider = 0;
    int touching = 0;
    bool is_dead = false;
};

using Objects = std::vector<std::unique_ptr<Object>>;

// All that is left of a double loop and its map of last frame's pairs.
class CollisionManager {
public:
    void toggle(Group a, Group b) { world.toggle(a, b); }

    void add(Object &object) {
        auto address = reinterpret_cast<uintptr_t>(&object);
        object.collider = world.insert(Shapes::rect(object.size), object.group, object.position, address);
    }

    // The dead get their exits here, so they may be deleted afterwards.
    void late_update(const Objects &objects) {
        for (auto &object : objects) {
            if (object->is_dead) world.remove(std::exchange(object->collider, 0));
            else world.set_position(object->collider, object->position);
        }
        world.update();
        for (auto &pair : world.exited()) tell(pair, &Object::on_exit);
        for (auto &pair : world.entered()) tell(pair, &Object::on_enter);
        for (auto &pair : world.stayed()) tell(pair, &Object::on_stay);
    }

private:
    static void tell(const ImpingePair2 &pair, void (Object::*handler)(Object &)) {
        auto *a = reinterpret_cast<Object *>(pair.a.user_data), *b = reinterpret_cast<Object *>(pair.b.user_data);
        (a->*handler)(*b);
        (b->*handler)(*a);
    }

    World<Group> world;
};

CollisionManager collisions;
Objects objects, newborn;
int score = 0, frames_hurt = 0;

float held(int key) { return GetKeyState(key) < 0 ? 1.0f : 0.0f; }

struct Bullet : Object {
    explicit Bullet(Vec start) : Object(Group::Bullet, start, {6, 12}) {}
    void update(float seconds) override {
        position.y -= 400 * seconds;
        if (position.y < 0) is_dead = true;
    }
    void on_enter(Object &) override { is_dead = true; }
};

struct Monster : Object {
    Monster(Vec start, float pace) : Object(Group::Monster, start, {40, 30}), speed(pace) {}
    void update(float seconds) override {
        position.x += speed * seconds;
        if (speed > 0 ? position.x > WIDTH - 20 : position.x < 20) speed = -speed;
    }
    void on_enter(Object &other) override {
        touching++;
        if (other.group == Group::Bullet && !std::exchange(is_dead, true)) score++;
    }
    void on_exit(Object &) override { touching--; }

    float speed;
};

struct Player : Object {
    Player() : Object(Group::Player, {WIDTH / 2, HEIGHT - 50}, {50, 50}) {}
    void update(float seconds) override {
        position.x += (held(VK_RIGHT) - held(VK_LEFT)) * 200 * seconds;
        position.y += (held(VK_DOWN) - held(VK_UP)) * 200 * seconds;
        reload -= seconds;
        if (held(VK_SPACE) > 0 && reload <= 0) {
            newborn.push_back(std::make_unique<Bullet>(position));
            reload = 0.15f;
        }
    }
    void on_enter(Object &) override { touching++; }
    void on_stay(Object &) override { frames_hurt++; }
    void on_exit(Object &) override { touching--; }

    float reload = 0;
};

void update(float seconds) {
    for (auto &object : objects) object->update(seconds);
    for (auto &object : newborn) {
        collisions.add(*object);
        objects.push_back(std::move(object));
    }
    newborn.clear();
}

void late_update() {
    collisions.late_update(objects);
    auto is_gone = [](auto &object) { return object->collider == 0; };
    objects.erase(std::remove_if(objects.begin(), objects.end(), is_gone), objects.end());
}

void render(HDC screen, HDC back) {
    const COLORREF colours[] = {RGB(70, 130, 220), RGB(80, 180, 90), RGB(240, 190, 40)};
    PatBlt(back, 0, 0, WIDTH, HEIGHT, WHITENESS);
    SelectObject(back, GetStockObject(DC_BRUSH));
    for (auto &object : objects) {
        SetDCBrushColor(back, object->touching > 0 ? RGB(220, 60, 50) : colours[static_cast<int>(object->group)]);
        Vec at = object->position, half = {object->size.x / 2, object->size.y / 2};
        Rectangle(back, int(at.x - half.x), int(at.y - half.y), int(at.x + half.x), int(at.y + half.y));
    }
    std::string status = "Score " + std::to_string(score) + "    Frames hurt " + std::to_string(frames_hurt) +
                         "    Arrows move, space fires, T toggles hits";
    TextOutA(back, 8, 8, status.c_str(), int(status.size()));
    BitBlt(screen, 0, 0, WIDTH, HEIGHT, back, 0, 0, SRCCOPY);
}

LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM word, LPARAM detail) {
    if (message == WM_KEYDOWN && word == 'T') collisions.toggle(Group::Bullet, Group::Monster);
    if (message == WM_DESTROY) PostQuitMessage(0);
    return DefWindowProcA(window, message, word, detail);
}

int WINAPI WinMain(HINSTANCE instance, HINSTANCE, LPSTR, int) {
    WNDCLASSA kind{};
    kind.lpfnWndProc = on_message;
    kind.hInstance = instance;
    kind.lpszClassName = "Impinge";
    RegisterClassA(&kind);
    RECT frame = {0, 0, WIDTH, HEIGHT};
    AdjustWindowRect(&frame, WS_CAPTION | WS_SYSMENU, FALSE);
    HWND window = CreateWindowA("Impinge", "Impinge", WS_CAPTION | WS_SYSMENU | WS_VISIBLE, 0, 0,
                                frame.right - frame.left, frame.bottom - frame.top, nullptr, nullptr,
                                instance, nullptr);
    HDC screen = GetDC(window), back = CreateCompatibleDC(screen);
    SelectObject(back, CreateCompatibleBitmap(screen, WIDTH, HEIGHT));

    collisions.toggle(Group::Player, Group::Monster);
    collisions.toggle(Group::Bullet, Group::Monster);
    newborn.push_back(std::make_unique<Player>());
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 8; column++) {
            Vec start = {60 + 70 * float(column), 70 + 45 * float(row)};
            newborn.push_back(std::make_unique<Monster>(start, row % 2 ? 30.0f : -30.0f));
        }
    }

    for (auto last = std::chrono::steady_clock::now();; Sleep(10)) {
        for (MSG message; PeekMessageA(&message, nullptr, 0, 0, PM_REMOVE); DispatchMessageA(&message)) {
            if (message.message == WM_QUIT) return 0;
        }
        auto now = std::chrono::steady_clock::now();
        update((std::min)(std::chrono::duration<float>(now - std::exchange(last, now)).count(), 0.05f));
        late_update();
        render(screen, back);
    }
}
