PREFIX ?= /usr/local

BINARY := .build/release/animrender
SWIFT_FILES := Package.swift Sources Tests Fuzz
VENV := .build/venv
PYTHON_FILES := Benchmarks Conformance Harness
PYTHON := PYTHONPATH=Harness $(VENV)/bin/python
SWIFT_TEST := swift test -c release --disable-testable-imports --disable-xctest

ROOT = $(DESTDIR)$(PREFIX)
PLACE := install -D -m 644 /dev/stdin
MAN_PAGE := share/man/man1/animrender.1
FOR_BASH := share/bash-completion/completions/animrender
FOR_ZSH := share/zsh/site-functions/_animrender
FOR_FISH := share/fish/vendor_completions.d/animrender.fish

BUILD_PACKAGES := libgif-dev libpng-dev libavcodec-dev libavformat-dev libharfbuzz-dev \
	libfribidi-dev libfontconfig-dev libjpeg-dev libwebp-dev liblcms2-dev libzip-dev zlib1g-dev \
	libicu-dev libcmark-gfm-dev libmd-dev \
	fonts-inter fonts-jetbrains-mono fonts-noto-core fonts-noto-color-emoji
TEST_PACKAGES := curl zip ffmpeg fontconfig libjpeg-turbo-progs qemu-user time webp \
	parallel libxml2-utils groff-base zsh fish
PYTHON_PACKAGES := python3-venv
PEER_PACKAGES := ffmpeg gifsicle time gcc pkg-config python3-dev libcairo2-dev \
	libegl1 libgl1 libfontconfig1 chromium fonts-dejavu-core

.PHONY: build deps demo test stills lint format fuzz bench conformance install dist distcheck uninstall clean peers

build: deps
	swift build -c release --product animrender

deps:
	@.ci/install-packages $(BUILD_PACKAGES)

demo: build
	$(BINARY) scenes/timing-curves.json -o out.gif

# Unoptimized, the pixel tests would take many minutes.
test: deps
	@.ci/install-packages $(TEST_PACKAGES)
	$(SWIFT_TEST)

# Renews the reference stills, after a change that is meant to alter pictures.
stills: deps
	ANIMRENDER_RENEW_STILLS=1 $(SWIFT_TEST) --filter ReferenceStillTests

lint: deps $(VENV)/requirements-lint.txt
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	swift build --scratch-path .build/lint -Xswiftc -warnings-as-errors -Xcc -Werror
	$(VENV)/bin/ruff check $(PYTHON_FILES)
	$(VENV)/bin/ruff format --check $(PYTHON_FILES)
	$(VENV)/bin/mypy $(PYTHON_FILES)

format: $(VENV)/requirements-lint.txt
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(VENV)/bin/ruff format $(PYTHON_FILES)

fuzz: deps
	Fuzz/run $(TARGETS)

bench: build peers $(VENV)/requirements-bench.txt
	REFERENCE="$(REFERENCE)" $(PYTHON) Benchmarks/bench.py $(BINARY) $(PARTS)

conformance: build peers $(VENV)/requirements-conformance.txt
	$(PYTHON) Conformance/cairo_paths.py $(BINARY) .build/conformance
	$(PYTHON) Conformance/chromium_pictures.py $(BINARY) .build/conformance
	$(PYTHON) Conformance/lottie_pictures.py $(BINARY) .build/conformance
	$(PYTHON) Conformance/chromium_playback.py $(BINARY)
	$(PYTHON) Conformance/chromium_pages.py $(BINARY) .build/conformance
	$(PYTHON) Conformance/scene_schema.py $(BINARY)
ifdef REFERENCE
	$(PYTHON) Conformance/published_timings.py $(BINARY) "$(REFERENCE)/timing-vectors.json"
	$(PYTHON) Conformance/iphone_recording.py $(BINARY) \
		"$(REFERENCE)/retro-progress-bar/on-device.gif" .build/conformance
	$(PYTHON) Conformance/lottie_pictures.py $(BINARY) .build/conformance "$(REFERENCE)/lottie"
endif

install: build
	install -D -s -m 755 $(BINARY) "$(ROOT)/bin/animrender"
	$(BINARY) man | $(PLACE) "$(ROOT)/$(MAN_PAGE)"
	$(BINARY) completions bash | $(PLACE) "$(ROOT)/$(FOR_BASH)"
	$(BINARY) completions zsh | $(PLACE) "$(ROOT)/$(FOR_ZSH)"
	$(BINARY) completions fish | $(PLACE) "$(ROOT)/$(FOR_FISH)"

uninstall:
	for file in bin/animrender $(MAN_PAGE) $(FOR_BASH) $(FOR_ZSH) $(FOR_FISH); do rm -f "$(ROOT)/$$file"; done

# What `install` installs, with the manual and the scenes, as an archive in .build/dist.
dist: NAME = animrender-$(lastword $(shell $(BINARY) --version))-linux-$(shell uname -m)
dist: build
	rm -rf .build/dist
	$(MAKE) --old-file=build install DESTDIR= PREFIX=.build/dist/$(NAME)
	cp -r LICENSE README.md CHANGELOG.md docs scenes .build/dist/$(NAME)
	tar -C .build/dist --owner=0 --group=0 --sort=name -czf .build/dist/$(NAME).tar.gz $(NAME)

distcheck:
	@.ci/install-packages ffmpeg git
	.ci/check-distribution

clean:
	rm -rf .build out.gif

peers:
	@.ci/install-packages $(PEER_PACKAGES)

# The copy of a requirements file in the environment records that it is installed.
$(VENV)/requirements-%.txt: Harness/requirements-%.txt
	@.ci/install-packages $(PYTHON_PACKAGES)
	test -x $(VENV)/bin/pip || python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	cp $< $@
