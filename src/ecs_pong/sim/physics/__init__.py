"""The physics kernel. It takes shapes and motions, and returns contacts.

It knows no component and no rule: what a contact means is decided in `sim/collision`. It uses
only `+ - * /` and `sqrt`, so it gives the same answer on every machine.
"""
