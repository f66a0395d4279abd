PREFIX ?= /usr/local

BINARY := .build/release/animrender
SWIFT_FILES := Package.swift Sources Tests
VENV := .build/venv

BUILD_PACKAGES := libgif-dev libpng-dev libavcodec-dev libavformat-dev libharfbuzz-dev \
	libfribidi-dev libfontconfig-dev libjpeg-dev libwebp-dev zlib1g-dev \
	fonts-inter fonts-jetbrains-mono fonts-noto-core fonts-noto-color-emoji
TEST_PACKAGES := zip ffmpeg fontconfig libjpeg-turbo-progs qemu-user time webp
PYTHON_PACKAGES := python3-venv
PEER_PACKAGES := ffmpeg gifsicle time gcc pkg-config python3-dev libcairo2-dev \
	libegl1 libgl1 libfontconfig1 chromium fonts-dejavu-core

.PHONY: build deps demo test lint format bench conformance install uninstall clean peers

build: deps
	swift build -c release --product animrender

deps:
	@.ci/install-packages $(BUILD_PACKAGES)

demo: build
	$(BINARY) scenes/timing-curves.json -o out.gif

# Unoptimized, the pixel tests would take many minutes.
test: deps
	@.ci/install-packages $(TEST_PACKAGES)
	swift test -c release --disable-testable-imports --disable-xctest

lint: deps $(VENV)/requirements-lint.txt
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	swift build --scratch-path .build/lint -Xswiftc -warnings-as-errors -Xcc -Werror
	$(VENV)/bin/ruff check Benchmarks
	$(VENV)/bin/ruff format --check Benchmarks
	$(VENV)/bin/mypy --config-file Benchmarks/pyproject.toml Benchmarks

format: $(VENV)/requirements-lint.txt
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(VENV)/bin/ruff format Benchmarks

bench: build peers $(VENV)/requirements-bench.txt
	REFERENCE="$(REFERENCE)" $(VENV)/bin/python Benchmarks/bench.py $(BINARY) $(PARTS)

conformance: build peers $(VENV)/requirements-conformance.txt
	$(VENV)/bin/python Benchmarks/conformance.py $(BINARY) .build/conformance
	$(VENV)/bin/python Benchmarks/web_conformance.py $(BINARY) .build/conformance
	$(VENV)/bin/python Benchmarks/lottie_conformance.py $(BINARY) .build/conformance
	$(VENV)/bin/python Benchmarks/playback.py $(BINARY)
ifdef REFERENCE
	$(VENV)/bin/python Benchmarks/timing_vectors.py $(BINARY) "$(REFERENCE)/timing-vectors.json"
	$(VENV)/bin/python Benchmarks/retro_recording.py $(BINARY) \
		"$(REFERENCE)/retro-progress-bar/on-device.gif" .build/conformance
	$(VENV)/bin/python Benchmarks/lottie_conformance.py $(BINARY) .build/conformance "$(REFERENCE)/lottie"
endif

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -s -m 755 $(BINARY) "$(DESTDIR)$(PREFIX)/bin/animrender"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/animrender"

clean:
	rm -rf .build out.gif

peers:
	@.ci/install-packages $(PEER_PACKAGES)

# The copy of a requirements file in the environment records that it is installed.
$(VENV)/requirements-%.txt: Benchmarks/requirements-%.txt
	@.ci/install-packages $(PYTHON_PACKAGES)
	test -x $(VENV)/bin/pip || python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	cp $< $@
