#include "qa/io/folder_lock.h"

#include <cerrno>
#include <iostream>
#include <map>
#include <mutex>
#include <vector>

#include "qa/io/staged_file.h"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace fitgate {
namespace {

/// Returns those that were not there, the deepest first. Whoever writes into one that cannot be made says so.
std::vector<Path> make_folders(const Path& folder) {
    std::error_code ignored;
    std::vector<Path> made;
    for (Path path = folder; path.has_relative_path() && !std::filesystem::exists(path, ignored);
         path = path.parent_path())
        made.push_back(path);
    std::filesystem::create_directories(folder, ignored);
    return made;
}

/// The lock is on the folder itself, so that no file is left to be committed.
FolderLock wait_for_lock(const Path& folder) {
#ifdef _WIN32
    make_folders(folder);
    return nullptr;
#else
    for (;;) {
        std::vector<Path> made = make_folders(folder);
        const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (opened < 0) return nullptr;
        if (flock(opened, LOCK_EX | LOCK_NB) != 0) {
            if (errno == EWOULDBLOCK)
                std::cerr << "note: Waiting for another fitgate, which writes into " << folder.string() << ".\n";
            if (flock(opened, LOCK_EX) != 0) {
                close(opened);
                return nullptr;
            }
        }
        FolderLock lock(new int(opened), [if_unused = std::move(made)](const int* descriptor) {
            for (const Path& path : if_unused) rmdir(path.c_str());
            close(*descriptor);
            delete descriptor;
        });
        // The last holder may have removed it, as unused.
        struct stat locked {};
        struct stat named {};
        if (fstat(opened, &locked) != 0) return lock;
        if (stat(folder.c_str(), &named) == 0 && named.st_ino == locked.st_ino) return lock;
    }
#endif
}

}  // namespace

FolderLock lock_folder(const Path& folder) {
    static std::mutex mutex;
    static std::map<Path, std::weak_ptr<const int>> held;
    const std::scoped_lock one_at_a_time(mutex);
    std::error_code ignored;
    // With a last slash, which a folder that is not there yet would otherwise keep or lack.
    std::weak_ptr<const int>& known =
        held[std::filesystem::weakly_canonical(std::filesystem::absolute(folder, ignored), ignored) / ""];
    if (FolderLock lock = known.lock()) return lock;

    FolderLock lock = wait_for_lock(folder);
    known = lock;
    for (const char* inner : {".", "images", "pictures"})
        remove_leftovers(folder / inner, lock ? std::chrono::hours(0) : age_of_a_leftover);
    return lock;
}

}  // namespace fitgate
