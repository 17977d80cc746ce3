"""Results do not depend on who does the work, and nobody is left working after Ctrl-C."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

import joblib
import pandas as pd
import psutil
import pytest
from sklearn.ensemble import RandomForestRegressor

import cvkit
from cvkit import KFold, Lasso, Model, cross_validate


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


@pytest.mark.parametrize("model", [Lasso("y ~ ."), Model("y ~ .", RandomForestRegressor(3))])
def test_two_processes_give_the_serial_result(burnout, model):
    one, two = (cross_validate(model, burnout, KFold(5, repeats=2), n_jobs=n) for n in (1, 2))
    pd.testing.assert_frame_equal(one.predictions, two.predictions, check_exact=True)
    assert one.penalties.equals(two.penalties) and one.kept.equals(two.kept)


def test_a_study_is_spread_and_gives_the_serial_result():
    def trial(rng):
        return {"draw": rng.normal(), "process": os.getpid()}

    one, two = (cvkit.study(trial, 50, n_jobs=n) for n in (1, 2))
    assert one.draw.equals(two.draw) and one.draw.is_unique
    assert os.getpid() not in set(two.process)


def test_a_workers_failure_still_names_the_fold(tiny):
    with pytest.raises(cvkit.InputError, match="fold . of repeat 1.*Lower degree"):
        cross_validate("y ~ poly(x, 5)", tiny, cvkit.LeaveOneOut(), n_jobs=2)


def test_a_dask_cluster_gives_the_serial_result_even_if_a_worker_dies(burnout, tmp_path):
    from distributed import Client, LocalCluster
    from sklearn.linear_model import LinearRegression

    class Waiting(LinearRegression):
        """Signs in, then holds its fit until the test lets it go."""

        def fit(self, X, y):
            (tmp_path / f"{os.getpid()}.busy").touch()
            while not (tmp_path / "go").exists():
                time.sleep(0.01)
            return super().fit(X, y)

    def busy():
        return [int(path.stem) for path in tmp_path.glob("*.busy")]

    def stop_one_worker():
        try:
            wait_until(lambda: len(busy()) == 2)
            killed.append(psutil.Process(busy()[0]))
            killed[0].kill()
        finally:
            (tmp_path / "go").touch()

    killed, folds = [], KFold(5, repeats=4)
    models = [Lasso("y ~ ."), Model("y ~ .", LinearRegression())]
    serial = [cross_validate(model, burnout, folds).predictions for model in models]
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path / "dask"),
    )
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        whole = cross_validate(models[0], burnout, folds, n_jobs=-1)
        threading.Thread(target=stop_one_worker).start()
        wounded = cross_validate(Model("y ~ .", Waiting()), burnout, folds, n_jobs=-1)
    assert killed and os.getpid() not in busy()
    pd.testing.assert_frame_equal(whole.predictions, serial[0], check_exact=True)
    pd.testing.assert_frame_equal(wounded.predictions, serial[1], check_exact=True)


ENDLESS = """
import os, pathlib, signal, time, cvkit
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test runner may have ignored it
def trial(rng):
    pathlib.Path(f"{os.getpid()}.busy").touch()
    time.sleep(3600)
cvkit.study(trial, 100, n_jobs=2)
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_the_run_and_its_workers(tmp_path):
    def gone(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    command = [sys.executable, "-c", ENDLESS]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as run:
        wait_until(lambda: len(list(tmp_path.glob("*.busy"))) == 2)
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in run.communicate(timeout=60)[1]
    assert len(children) >= 2
    wait_until(lambda: all(map(gone, children)))
