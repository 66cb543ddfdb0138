import shutil
import subprocess

from tests.support.stack.processes import CHECKOUT


def test_compose_accepts_the_file_with_only_a_token_in_its_env(tmp_path):
    shutil.copy(CHECKOUT / "docker-compose.yml", tmp_path)
    (tmp_path / ".env").write_text("TELEGRAM_BOT_TOKEN=123456:ABC-def\n")
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    done = subprocess.run([*compose, "config"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "123456:ABC-def" in done.stdout
