#!/bin/sh
# Stands in for the C compiler and the archiver under `cargo check`, which never links what they make.
# It creates the output file that they were asked for, empty.
previous=
for argument; do
    case "$argument" in
    -out:*) : > "${argument#-out:}" ;;
    -Fo*) : > "${argument#-Fo}" ;;
    esac
    if [ "$previous" = -o ]; then : > "$argument"; fi
    previous="$argument"
done
