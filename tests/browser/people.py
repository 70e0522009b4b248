"""People at browsers: one with a mouse, one with only a keyboard, one with a phone."""

from playwright.sync_api import expect

from tests.online.positions import token_of

CHOICES = "#choices [data-action], #hand [aria-disabled=false]"
# Cards overlap, but this point of each shows.
CORNER = {"x": 14, "y": 20}
PONG = '{"type": "pong"}'


class Person:
    screen = (1280, 800)
    touch = False

    def __init__(self, browser, url, name=None, screen=None, prepare=None):
        """With a name, this is the person whom `seated` gave that name."""
        self.screen = screen or self.screen
        size = dict(zip(("width", "height"), self.screen, strict=True))
        context = browser.new_context(
            viewport=size, has_touch=self.touch, is_mobile=self.touch, reduced_motion="reduce"
        )
        self.page = context.new_page()
        self.site = "/".join(url.split("/")[:3]) + "/"
        self.received, self.fetched, self.errors, self.sockets = [], [], [], []
        self.page.on("websocket", self._listen)
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        if name:
            self.page.add_init_script(f"localStorage.token = {token_of(name)!r}")
        if prepare:
            prepare(self.page)
        self.page.goto(url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def _listen(self, socket):
        self.sockets.append(socket)
        socket.on("framereceived", lambda text: text == PONG or self.received.append(text))

    def press(self, target):
        target.click(position=CORNER)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def open_table(self, preset, rounds, exchange=None):
        self.page.get_by_role("combobox", name="Game").select_option(preset)
        self.page.get_by_label("Round limit").fill(str(rounds))
        if exchange:
            self.page.get_by_label("Partners exchange cards").select_option(label=exchange)
        self.press(self.button("Open a table"))
        self.page.wait_for_url("**/tables/*")
        return self.page.get_by_label("Link for friends").input_value()

    def sit(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press(self.button("Sit here"))
        expect(self.button("Stand up")).to_be_visible()

    def choices(self):
        return self.page.eval_on_selector_all(CHOICES, "all => all.map(b => b.dataset.action)")

    def wait_for_choices(self):
        self[CHOICES].first.wait_for()
        return self.choices()

    def cards(self, where, kind=""):
        return self.page.eval_on_selector_all(
            f"{where} [data-card]{kind}", "all => all.map(c => c.dataset.card)"
        )

    def choose(self, action):
        self.press(self.page.locator(f"[data-action='{action}']"))

    def move(self, action):
        turn = self.page.get_attribute("#game[data-turn]", "data-turn")
        # A person would think for longer than the guard against double clicks lasts.
        self[".shield"].evaluate_all("all => all.forEach(shield => shield.remove())")
        self.choose(action)
        expect(self.page.locator("#game")).not_to_have_attribute("data-turn", turn)

    def is_done(self):
        return self.page.get_attribute("#game", "data-phase") == "over"


class KeyboardUser(Person):
    def press(self, target):
        target.wait_for()
        self._reach(target, "Tab")

    def choose(self, action):
        self._reach(self.page.locator(f"[data-action='{action}']"), "ArrowRight")

    def _reach(self, target, key):
        for _ in range(30):
            if target.evaluate("node => node === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {target}")

    def sit(self, name):
        expect(self.page.get_by_label("Your name")).to_be_focused()
        self.page.keyboard.type(f"{name}\n")
        expect(self.button("Stand up")).to_be_visible()


class PhoneUser(Person):
    screen = (360, 660)
    touch = True

    def press(self, target):
        target.tap(position=CORNER)

    def choose(self, action):
        box = self.page.locator(f"[data-action='{action}']").bounding_box()
        assert 0 <= box["x"] <= self.screen[0] - box["width"]
        assert 0 <= box["y"] <= self.screen[1] - box["height"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.screen[0]
        super().choose(action)


def stop_the_clock(page):
    """Time then passes for the page only when a test says so, however slow this machine is."""
    page.clock.install(time="2000-01-01")
    page.clock.pause_at("2000-01-02")


def turns(*people):
    """Yield whoever has a choice, with the choices, until the game is over."""
    for _ in range(20_000):
        for person in people:
            if choices := person.choices():
                yield person, choices
        if all(person.is_done() for person in people):
            return
    raise AssertionError("the game is stuck")


def preferred(choices, *wishes):
    return next((wish for wish in (*wishes, "bid 3") if wish in choices), choices[0])
