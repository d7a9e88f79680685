"""Makes random modes out of every word that a mode file has. A new word belongs here too.

Each has a court that four fixed edges close, and a `witness`: a thing that keeps changing form,
and whose `points` rules no prefab replaces.
"""

from random import Random

WIDTH, HEIGHT = 640, 480
SIDES = ["left", "right"]
BALLS, THINGS, FORMS = ["ball_a", "ball_b"], ["thing_a", "thing_b", "thing_c"], ["a", "b", "c", "d"]
LISTENING = ["start", "timer", "timer", "serve", "goal", "out", "action"]


class RandomMode:
    def __init__(self, seed):
        self._random = Random(seed)

    def document(self):
        prefabs = {name: self._ball() for name in BALLS}
        prefabs |= {name: self._thing() for name in THINGS}
        prefabs |= {name: self._form() for name in FORMS}
        entities = {side: self._paddle(side) for side in SIDES}
        entities |= {f"{edge}_edge": self._edge(edge) for edge in [*SIDES, "top", "bottom"]}
        entities["ball"] = {"is": BALLS[0], "position": self._place(), "serve": self._serve()}
        for number in range(self._random.randint(1, 5)):
            entities[f"it_{number}"] = {"is": self._any(*THINGS, *BALLS), "position": self._place()}
        entities["way_out"] = {"position": self._place()}
        entities["witness"] = self._witness()
        document = {"court": {"width": WIDTH, "height": HEIGHT}, "prefabs": prefabs}
        return document | {"entities": entities} | self._some(0.15, grids=self._grids)

    def _any(self, *choices):
        return self._random.choice(choices)

    def _number(self, low, high):
        """Often a round number, since those are what line up exactly."""
        value = self._random.uniform(low, high)
        return min(high, max(low, round(value, self._any(-1, 0, 1, 3))))

    def _some(self, chance, /, **makers):
        """Each key by that chance. A maker is a function, a range of numbers, or choices."""
        return {key: self._make(it) for key, it in makers.items() if self._random.random() < chance}

    def _make(self, maker):
        if callable(maker):
            return maker()
        return self._number(*maker) if isinstance(maker, tuple) else self._any(*maker)

    def _all(self, **makers):
        return self._some(1, **makers)

    def _place(self):
        return self._all(x=(30, WIDTH - 30), y=(30, HEIGHT - 30))

    def _shift(self, most=250):
        return self._all(x=(-most, most), y=(-most, most))

    def _shifts(self):
        return [self._shift() for _ in range(self._any(1, 2, 4))]

    def _names(self):
        return self._random.sample([*BALLS, *SIDES, "ball"], self._any(1, 2))

    def _circle(self):
        return self._all(radius=(2, 16))

    def _collider(self):
        if self._random.random() < 0.3:
            return self._all(radius=(4, 60))
        box = self._all(width=(2, self._any(40, 320)), height=(2, self._any(20, 120)))
        return box | self._some(0.3, angle=(-180, 180), corner=[1], meets=self._meets)

    def _meets(self):
        return self._any([], self._names())

    def _bounce(self):
        kind = self._any("mirror", "mirror", "aimed", "catch", "catch", "segments")
        extras = self._some(0.3, restitution=(0, 2), carry=(0, 1), kick=(0, 900), grip=(0, 1))
        extras |= self._some(0.1, one_way=["left", "right", "up", "down"])
        return {"kind": kind, "segments": [-300, 0, 300], "hold": self._number(0.05, 2)} | extras

    def _launch(self):
        return self._all(speed=(50, self._any(600, 6000)), angle=[[0, 360], 0, 90, 45])

    def _serve(self):
        extras = self._some(0.4, held=[True], toward=["loser", "random", "alternate"])
        return self._launch() | self._all(delay=(0, 0.5)) | extras

    def _ball(self):
        ball = self._some(0.4, collides=[True], max_speed=(100, 3000), curve=(0, 3), mass=(0.1, 9))
        extras = self._some(
            0.25,
            velocity=lambda: self._shift(900),
            gravity=lambda: self._shift(1500),
            drag=lambda: self._all(rate=(0, 3)),
            difficulty=lambda: self._all(every_seconds=(0.01, 2), factor=(0.5, 2)),
            nudge=lambda: self._some(0.6, after=(0.1, 3), least_angle=(0, 45), dead_after=(0.1, 2)),
        )
        extras |= self._some(0.08, shot=[{}], lifetime=self._lifetime)
        return {"collider": self._circle(), "ball": ball} | extras | self._rules(0.15, "touch")

    def _lifetime(self):
        return self._all(seconds=(0.01, 4), outlasts_goal=[True, False])

    def _motion(self):
        return self._some(
            0.3,
            path=lambda: self._all(points=self._shifts, speed=(0, self._any(300, 3000))),
            rotor=lambda: self._all(speed=(-700, 700)),
        ) | self._some(0.08, velocity=self._shift, gravity=self._shift)

    def _thing(self):
        role = self._any(
            *[self._all(bounce=self._bounce)] * 4,
            self._all(health=lambda: self._all(hits=[1, 2]), bounce=self._bounce),
            {"pickup": self._all(by=["ball", "paddle"])},
            {"portal": {"to": "way_out"}},
            {"goal": {}},
        )
        triggers = ["touch", "touch", "pass", *["break"] * bool({"health", "pickup"} & {*role})]
        extras = self._some(0.1, lifetime=self._lifetime, when_out=[{}])
        base = {"collider": self._collider(), "owner": self._all(side=SIDES)}
        return base | role | self._motion() | extras | self._rules(0.35, *triggers)

    def _form(self):
        """A few components that anything may come to have, or to lose."""
        gains = self._some(0.4, collider=self._circle, bounce=self._bounce)
        gains |= self._some(0.1, ball=[{}], pickup=[{}], goal=[{}], health=[{}], smash=[{}])
        gains |= self._some(0.1, paddle_control=lambda: self._control("left"), dash=[{}])
        gains |= self._some(0.1, lifetime=self._lifetime, track=self._track, serve=self._serve)
        if self._random.random() < 0.35:
            gains |= {"collider": self._collider(), "ball": False} | self._motion()
        losable = ["velocity", "path", "rotor", "becomes", "paddle_control", "track", "owner"]
        losses = dict.fromkeys(self._random.sample(losable, self._any(0, 0, 1)), False)
        losses |= self._any(*[{}] * 9, {"collider": False, "ball": False})
        rules = {key: it for key, it in self._rules(0.3, "touch").items() if key != "points"}
        return gains | rules | losses

    def _control(self, seat):
        control = self._all(seat=[seat], axis=["x", "y", "both"], speed=(0, 900))
        return control | self._some(0.2, reach=(0, 200))

    def _track(self):
        course = self._any({"points": self._shifts()}, {"around": self._shift(90), "arc": [120]})
        return course | self._some(0.3, button=["action", "up"], spring=(0, 30), hold=(0.1, 1))

    def _paddle(self, side):
        paddle = self._all(position=self._place, collider=self._collider, bounce=self._bounce)
        paddle |= {"paddle_control": self._control(side), "score": {}, "lives": {"count": 4}}
        moves = self._any({}, {}, {"smash": {}, "dash": {}}, {"track": self._track()})
        if "track" not in moves and self._random.random() < 0.2:
            paddle["paddle_control"]["jump"], paddle["gravity"] = 500, {}
        triggers = ["smash", "whiff", "dash"] if "smash" in moves else []
        return paddle | moves | self._rules(0.3, "touch", *triggers)

    def _edge(self, edge):
        if edge in SIDES and self._random.random() < 0.5:
            goal = {"goal": {}, "owner": {"side": edge}, "points": {"to": "toucher"}}
            return {"edge": edge} | goal | self._some(0.5, penalty=[{}])
        return {"edge": edge} | self._some(0.3, bounce=lambda: self._all(restitution=(0, 1.5)))

    def _grids(self):
        cell, key = {"width": 50, "height": 30}, {"x": "thing_a"}
        return {"tiles": {"position": self._place(), "cell": cell, "key": key, "rows": "xx\n.x"}}

    def _witness(self):
        clock = {"on": "timer", "to": "owner", "amount": 2, "every": self._number(0.01, 1.5)}
        changes = [self._becomes() | {"on": "timer", "every": self._number(0.05, 1)}]
        changes[0] |= {"who": "self", "entity": []}
        parts = {"position": self._place(), "collider": self._circle(), "score": {}}
        start = {"on": "start", "to": "owner", "amount": 1000}
        return parts | {"points": [clock, start], "becomes": changes}

    def _rules(self, chance, *own):
        def listed(make):
            return lambda: [make() | self._trigger(own) for _ in range(self._any(1, 1, 2))]

        return self._some(
            chance,
            points=listed(lambda: self._all(to=["toucher"], amount=[1, -1])),
            penalty=listed(lambda: self._all(to=["toucher", "opponents"])),
            spawner=listed(self._spawner),
            grant=listed(self._grant),
            becomes=listed(self._becomes),
        )

    def _trigger(self, own):
        trigger = self._all(on=[*own, *own, *LISTENING], every=(0.05, 2))
        return trigger | self._some(0.2, by=self._names)

    def _spawner(self):
        made = self._all(prefabs=[BALLS, THINGS, BALLS[:1]], count=[1, 1, 5], limit=[1, 3, 6])
        extras = self._some(0.3, spread=lambda: self._shift(25), chance=(0, 1))
        return made | extras | self._any({}, self._launch())

    def _grant(self):
        stats = ["paddle_size", "paddle_speed", "ball_speed"]
        return self._all(stat=stats, factor=(0.1, 4), seconds=(0.1, 3), to=["toucher", "opponents"])

    def _becomes(self):
        who = self._all(who=["self", "self", "ball", "toucher", "opponents"])
        target = self._any(who, who, who, self._all(entity=["witness", "ball", *THINGS, *SIDES]))
        timing = self._some(0.6, seconds=(0.01, 2)) | self._some(0.3, outlasts_goal=[True])
        return self._all(prefab=FORMS) | target | timing
