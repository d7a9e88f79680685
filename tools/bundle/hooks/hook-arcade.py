"""In place of Arcade's own hook, which takes every font and FFmpeg, and misplaces VERSION."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl.provider"]
datas = collect_data_files(
    "arcade",
    includes=[
        "VERSION",
        "resources/system/gamecontrollerdb.txt",
        "resources/system/shaders",
        "resources/system/fonts/ttf/Kenney/Kenney_Mini_Square.ttf",
        "resources/system/fonts/ttf/Liberation/*_Sans_Bold*.ttf",
        "resources/system/fonts/ttf/Liberation/*_Sans_Regular.ttf",
        "resources/system/fonts/ttf/Liberation/*_Mono_Regular.ttf",
    ],
)
