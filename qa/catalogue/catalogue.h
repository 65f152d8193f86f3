#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "qa/catalogue/conventions.h"
#include "qa/model/image.h"

namespace fitgate::catalogue {

using segments::Hiding;

/// What `manifest.json` says of a garment.
struct Listing {
    std::string slot;
    std::string style;
    bool logo_capable = false;
    std::vector<std::string> regions;
    std::vector<Rgba> default_tints;
};

/// A folder under `clothing`.
struct Item {
    std::string name;
    std::string category;  ///< Empty if its name starts with none.
    Hiding hiding;
    Listing listing;

    /// The manifest's, else its category, else its own name.
    const std::string& slot() const {
        return !listing.slot.empty() ? listing.slot : category.empty() ? name : category;
    }
};

/// A head, hair or an accessory. An empty name is none.
struct Attachment {
    std::string name;
    std::optional<Rgba> tint;
};

struct Wearing {
    std::string item;
    std::vector<Rgba> tints;  ///< They replace the item's defaults one by one.
    std::string logo;
};

/// A visual descriptor, or a look of `outfits.json`.
struct Descriptor {
    std::string name;
    std::string file;  ///< For errors.
    std::string body;  ///< Empty for a look that suits any body.
    std::string head;
    Attachment hair;
    Attachment facial_hair;
    Attachment eyebrows;
    std::optional<int> skin_tone;
    std::vector<Wearing> clothing;
    std::map<std::string, Attachment> accessories;  ///< By slot.
};

/// Something wrong in a JSON file that did not stop the rest from being read.
struct Flaw {
    enum class Kind { unreadable, wrongly_nested, bad_entry, misspelt_key };
    Kind kind;
    std::string file;
    std::string entry;
    std::string problem;
    std::string remedy;
};

/// What a catalogue's names and JSON files say. Paths are from `root`, with forward slashes.
struct Catalogue {
    std::filesystem::path root;
    Conventions conventions;
    std::set<std::string> files;
    std::set<std::string> links;      ///< Symbolic ones, whether or not they lead to a file.
    std::vector<std::string> bodies;  ///< Those that have a folder; the reference comes first.
    std::vector<Item> items;
    std::map<std::string, Listing> manifest;
    std::vector<Descriptor> outfits;
    std::vector<Flaw> flaws;

    bool has(const std::string& file) const { return files.contains(file); }
    /// The files directly in `folder` whose names end so, in order.
    std::vector<std::string> files_in(const std::string& folder, std::string_view ending) const;
    /// Null if there is none.
    const Item* find_item(const std::string& name) const;
    bool go_together(const Item& first, const Item& second) const;
    /// The slot that an accessory's file is named for, or nothing.
    std::string accessory_slot_of(const std::string& file) const;

    /// The bone that a file hangs on, or nothing if it is no head, hair or accessory.
    std::string bone_of(const std::string& file) const;

    // Each of these gives the file that a descriptor's name stands for, whether or not it is there.
    std::string head_file(const std::string& id) const;
    std::string accessory_file(const std::string& slot, const std::string& name) const;
    std::string logo_file(const std::string& name) const;
    /// The body's own mask, else the reference's, else nothing.
    std::string mask_file(const std::string& item, const std::string& body) const;
};

}  // namespace fitgate::catalogue
