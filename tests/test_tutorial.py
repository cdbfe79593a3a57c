import os
import re
import subprocess
import sys
from pathlib import Path


def test_the_tutorials_commands_work(tmp_path, tiny_encoder):
    tutorial = (Path(__file__).parents[1] / "docs/tutorial.md").read_text("utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", tutorial, re.DOTALL))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PARSELOOM_ENCODER": tiny_encoder, "PARSELOOM_DB": "annotations.db"}
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1].startswith("[IN:CREATE_ALARM wake me [SL:DATE_TIME at ")
