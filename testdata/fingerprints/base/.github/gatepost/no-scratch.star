def check(change):
    return [finding("a scratch file is committed", path=f.path) for f in change.files if "scratch" in f.path]
