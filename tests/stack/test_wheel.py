import re
import shutil
import subprocess
import sys

from tests.support.stack.processes import CHECKOUT, Process


def docker_context(folder):
    """A copy of the checkout, with only what .dockerignore lets into a build."""
    folder.mkdir()
    for name in re.findall(r"^!(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE):
        copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
        copy(CHECKOUT / name, folder / name)
    return folder


def test_installed_outside_the_checkout_it_migrates_and_serves(tmp_path):
    target, context = tmp_path / "installed", docker_context(tmp_path / "context")
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", target, context]
    subprocess.run([sys.executable, *install], check=True)
    outside = {"PYTHONPATH": str(target), "AVALON_DATA_DIR": ""}

    site = Process([str(target / "bin/avalon"), "serve"], tmp_path, outside)
    try:
        site.wait_for(site.answers)
        for path in ("/admin/login/", "/kit/"):
            page = site.get(path)
            assert page.status_code == 200
            files = re.findall(r'"(/static/[^"]+)"', page.text)
            assert files
            assert all(site.get(file).status_code == 200 for file in files)
    finally:
        site.stop()

    assert (tmp_path / ".local/share/avalon-bot/avalon.sqlite3").exists()
    for source in ("avalon_site", "games", "telegram_bot", "telegram_standin"):
        wanted = [
            file.relative_to(CHECKOUT)
            for file in (CHECKOUT / source).rglob("*")
            if file.suffix in (".py", ".npz", ".mo", ".html", ".css", ".js", ".svg")
        ]
        assert [file for file in wanted if not (target / file).exists()] == []
    assert (target / "games/inference/suspicion/weights.npz").exists()
