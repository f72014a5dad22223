# Checks your started answers on each push. The result is for you: it is not your mark.
self-check:
  image: debian:12
  interruptible: true
  timeout: 45 minutes
  script:
    - sh .ci/self-check
