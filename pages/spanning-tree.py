"""A deep link into a fresh server looks for a file with the page's own name."""

if __name__ == "__main__":
    from app import main

    main()
