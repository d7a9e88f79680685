"""The geometry behind the Collision system. Only `+ - * /` and `sqrt`, so that it is exact."""
