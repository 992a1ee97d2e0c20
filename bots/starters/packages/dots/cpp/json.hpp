// Just enough JSON to read what the arena sends. You need not change this file.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

struct Json {
    double number = 0;              // also 1 for true, and 0 for false and null
    std::string text;               // with escapes such as \n left as they are
    std::vector<Json> items;        // of a list, or the values of an object
    std::vector<std::string> keys;  // of an object

    long long integer() const { return static_cast<long long>(number); }  // an int holds no date
    bool is_true() const { return number != 0; }
    bool has(const std::string& key) const { return index_of(key) < keys.size(); }
    const Json& operator[](size_t index) const { return items.at(index); }
    const Json& operator[](const std::string& key) const { return items.at(index_of(key)); }

    static Json parse(const std::string& json) {
        const char* at = json.c_str();
        return read(at);
    }

private:
    size_t index_of(const std::string& key) const {
        return std::find(keys.begin(), keys.end(), key) - keys.begin();
    }

    static void skip_separators(const char*& at) { at += std::strspn(at, " \t\r\n,:"); }

    static Json read(const char*& at) {
        Json value;
        skip_separators(at);
        if (*at == '[' || *at == '{') {
            bool is_object = *at++ == '{';
            for (skip_separators(at); *at && *at != ']' && *at != '}'; skip_separators(at)) {
                if (is_object) value.keys.push_back(read(at).text);
                value.items.push_back(read(at));
            }
            if (*at) at++;
        } else if (*at == '"') {
            for (at++; *at && *at != '"'; at++) {
                if (*at == '\\' && at[1]) value.text += *at++;
                value.text += *at;
            }
            if (*at) at++;
        } else {
            value.number = *at == 't' ? 1 : std::strtod(at, nullptr);
            at += std::strcspn(at, " \t\r\n,]}");
        }
        return value;
    }
};
